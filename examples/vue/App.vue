<script setup>
import { computed, ref } from 'vue';

const SEEDS = [
  { name: 'Basil', season: 'Spring' },
  { name: 'Broad bean', season: 'Autumn' },
  { name: 'Garlic', season: 'Autumn' },
  { name: 'Tomato', season: 'Spring' },
];
const season = ref('');
const shown = computed(() => SEEDS.filter((seed) => seed.season.includes(season.value)));

// Another library, such as CopilotKit, may register tools of its own. They live beside ours.
document.modelContext?.registerTool({
  name: 'count_seeds',
  description: 'Count the seeds that are shown',
  annotations: { readOnlyHint: true },
  execute: () => ({ count: shown.value.length }),
});
</script>

<template>
  <main>
    <h1>Seeds</h1>
    <label
      >Season
      <select v-model="season">
        <option value="">All</option>
        <option>Spring</option>
        <option>Autumn</option>
      </select>
    </label>
    <table>
      <thead>
        <tr>
          <th>Seed</th>
          <th>Sow in</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="seed in shown" :key="seed.name">
          <td>{{ seed.name }}</td>
          <td>{{ seed.season }}</td>
        </tr>
      </tbody>
    </table>
  </main>
</template>
