import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Log, Result } from 'sarif';
import { decode } from '../../dom/address.js';
import { digest } from '../../model/text.js';
import { gapLines } from '../crawl/coverage.js';
import { CHECKS } from './checks.js';
import { withoutRoutes } from './findings.js';
import type { Audit, Finding } from './format.js';

const SEVERITIES = { MUST: 'error', SHOULD: 'warning', MAY: 'note' } as const;

/** In a message, brackets would make a link and braces a placeholder. */
const plain = (text: string): string => text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

/** GitHub rejects a whole upload for one location with a scheme, so a live page's path stands as a file under its host's name. */
function uriOf(page: string, { target, coverage }: Audit): string {
  const pathname = decode(page.replace(/[?#].*/, ''));
  const inFolder = (): string[] => {
    const path = join(target, pathname.slice(coverage.scope.length));
    const file = [join(path, 'index.html'), `${path}.html`, path].find((each) => existsSync(each)) ?? target;
    return relative('.', file).split(sep);
  };
  const parts = /^https?:/.test(target)
    ? [new URL(target).hostname, ...(pathname || '/').replace(/\/$/, '/index.html').split('/')]
    : inFolder();
  return parts.filter(Boolean).map(encodeURIComponent).join('/');
}

/** A finding is about a whole page, but GitHub asks for all four. */
const REGION = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 };

function resultsOf({ id, level, problem, evidence, pages = [] }: Finding, audit: Audit): Result[] {
  return evidence.map((line, index) => ({
    ruleId: id,
    level: SEVERITIES[level],
    message: { text: plain(`${problem}: ${line}`) },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(pages[index] ?? '', audit) }, region: REGION } }],
    // GitHub tells one alert from another by this key alone.
    partialFingerprints: { primaryLocationLineHash: `${digest(`${id} ${withoutRoutes(line)}`)}:1` },
  }));
}

/** SARIF 2.1.0. A partial crawl is a run that did not succeed, so that what it did not see is not taken as fixed. */
export function sarifOf(audit: Audit): Log {
  const rules = CHECKS.map(({ id, level, title, problem, fix }) => ({
    id,
    shortDescription: { text: problem },
    fullDescription: { text: `${problem}. This check passes when: ${title}.` },
    help: { text: fix },
    defaultConfiguration: { level: SEVERITIES[level] },
  }));
  const notes = gapLines(audit.coverage).map((line) => ({
    level: 'warning' as const,
    message: { text: plain(`Not checked: ${line}`) },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'wcc-capabilities', version: audit.productVersion, rules } },
        invocations: [{ executionSuccessful: audit.coverage.isComplete, toolExecutionNotifications: notes }],
        results: audit.findings.flatMap((finding) => resultsOf(finding, audit)),
      },
    ],
  };
}
