const SCRIPT_EVENTS = /^(FunctionCall|EvaluateScript|v8\.evaluateModule|v8\.compile|v8\.compileModule|RunMicrotasks)$/;
const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8', 'v8.execute'];

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
export const rounded = (number, digits = 1) => Number(number.toFixed(digits));

/**
 * Traces `work`, and resolves to the page's main-thread tasks that ran script: their CPU time in ms, with any style
 * and layout that the script forced, and whether the script was ours.
 */
export async function scriptTasks(browser, page, work) {
  await browser.startTracing(page, { categories: CATEGORIES });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const scripts = traceEvents.filter(({ name, dur }) => dur && SCRIPT_EVENTS.test(name));
  const threads = new Set(scripts.map(({ pid, tid }) => `${pid} ${tid}`));
  return traceEvents
    .filter(({ name, dur, pid, tid }) => name === 'RunTask' && dur && threads.has(`${pid} ${tid}`))
    .flatMap((task) => {
      const inside = scripts.filter(
        ({ pid, tid, ts }) => pid === task.pid && tid === task.tid && ts >= task.ts && ts < task.ts + task.dur,
      );
      const outermost = inside.filter(
        (event) =>
          !inside.some(
            (other) =>
              other !== event &&
              other.ts <= event.ts &&
              other.dur > event.dur &&
              other.ts + other.dur >= event.ts + event.dur,
          ),
      );
      const urls = inside.flatMap(({ args }) => args?.data?.url || args?.fileName || []);
      const ms = outermost.reduce((sum, event) => sum + (event.tdur ?? event.dur), 0) / 1000;
      // A module's evaluation and the promises after it name no file. The pages' own scripts always do.
      return inside.length > 0 ? { ms, isOurs: urls.every((url) => url.includes('/wcc')) } : [];
    });
}

export const totalMs = (tasks) => tasks.reduce((sum, { ms }) => sum + ms, 0);

/** The heap without machine code, which V8 goes on adding for as long as it finds more to optimise. */
export async function dataBytes(session) {
  const chunks = [];
  const collect = ({ chunk }) => chunks.push(chunk);
  session.on('HeapProfiler.addHeapSnapshotChunk', collect);
  await session.send('HeapProfiler.takeHeapSnapshot');
  session.off('HeapProfiler.addHeapSnapshotChunk', collect);
  const { snapshot, nodes, strings } = JSON.parse(chunks.join(''));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const [type, name, size] = ['type', 'name', 'self_size'].map((field) => fields.indexOf(field));
  let bytes = 0;
  for (let node = 0; node < nodes.length; node += fields.length) {
    const isCode = types[nodes[node + type]] === 'code' || strings[nodes[node + name]].startsWith('system /');
    if (!isCode) bytes += nodes[node + size];
  }
  return bytes;
}

export async function heapBytes(session) {
  for (let rounds = 0; rounds < 3; rounds++) await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize;
}
