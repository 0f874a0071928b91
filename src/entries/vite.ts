export { wcc, wcc as default, type VitePluginOptions } from '../cli/vite-plugin.js';
