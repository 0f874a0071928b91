// MCP-B's polyfill refuses to run where the page shares its agent cluster, as in Firefox on an ordinary site.
export { installWebMCP as install } from '@w3c/webmcp-polyfill';
