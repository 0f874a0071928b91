export { manifestHandler, manifestMiddleware, type ManifestSource } from '../server/manifest.js';
