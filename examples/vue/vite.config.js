import vue from '@vitejs/plugin-vue';
import { wcc } from 'wcc-capabilities/vite';

export default { plugins: [vue(), wcc()] };
