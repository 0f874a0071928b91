// The script inside an HTML audit report.
import { registerAuditTools } from '../cli/audit/page-tools.js';
import type { Audit } from '../cli/audit/format.js';

registerAuditTools(JSON.parse(document.querySelector('#audit')?.textContent ?? '') as Audit).catch(console.warn);
