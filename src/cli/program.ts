import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { CRAWL_LIMITS } from '../model/limits.js';
import { VERSION } from '../model/version.js';
import { causeOf } from './cause.js';
import { note } from './terminal.js';

const TARGET = 'a URL, or a folder of built pages';

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

const json = (): Option => new Option('--json', 'print data alone on standard output');
const storageState = (): Option => new Option('--storage-state <file>', "a signed-in session, in Playwright's format");

const markup = (): Option => new Option('--markup <file>', 'a <wcc-capabilities> element to add to every page');

const learned = (): Option => new Option('--learned <file>', "a file from wcc learn, in place of the site's own");

const insecure = (): Option =>
  new Option('--insecure', 'accept a certificate that is not trusted, on a site of your own');

function crawling(command: Command, maxTime: number = CRAWL_LIMITS.maxTime): Command {
  return command
    .argument('<target>', TARGET)
    .option('--max-pages <count>', 'the most pages to visit', wholeNumber(1, 10_000), CRAWL_LIMITS.maxPages)
    .option('--max-time <seconds>', 'start no page after this long', wholeNumber(1, 86_400), maxTime)
    .option('--ignore-robots', 'also visit what robots.txt disallows, on a site of your own')
    .addOption(markup())
    .addOption(insecure())
    .addOption(json());
}

function browsing(command: Command): Command {
  return command
    .addOption(markup())
    .addOption(learned())
    .addOption(insecure())
    .option('--headed', 'show the browser')
    .addOption(storageState().conflicts('profile'))
    .option('--profile <folder>', 'a browser profile to use and keep');
}

export function createProgram(finish: (status: number) => void): Command {
  const program = new Command('wcc')
    .description('See, publish and use the tools that a site gives browser agents.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      outputError: (text) =>
        note(
          `wcc: ${text
            .replace(/^error: /, '')
            // It quotes what was typed, and a mistyped target may hold a password.
            .replace(/(?<=^|[\s/'])[^\s/:@']+:[^\s/]\S*@(?=[\w[])/g, '')
            .trim()
            .replace(/\s*\n/g, ' ')}`,
        ),
    })
    .addHelpText(
      'after',
      '\nExit status: 0 fine, 1 findings or drift, 2 could not run.\n\nExamples:\n  wcc audit https://shop.example\n  wcc audit --help',
    );

  function command<Args extends unknown[]>(
    name: string,
    description: string,
    // The browser driver and the MCP SDK take a second to load, which `--help` should not wait for.
    load: () => Promise<{ run: (...args: Args) => Promise<number> }>,
    examples: string[],
  ): Command {
    return program
      .command(name)
      .description(description)
      .addHelpText(
        'after',
        `\nExamples:\n${examples.map((example) => `  wcc ${name} ${example}`.trimEnd()).join('\n')}`,
      )
      .action(async (...args) => {
        finish(await (await load()).run(...(args as Args)));
        // A server says so as it starts, and doctor in its report.
        if (/^(audit|manifest|learn|verify|replay)$/.test(name)) (await import('./browser.js')).noteSandbox();
      });
  }

  crawling(
    command('audit', 'report what agents get, what is withheld and what to fix', () => import('./audit/command.js'), [
      'https://shop.example --html audit.html',
      'dist --fail-on should --baseline audit.json',
    ]),
  )
    .option('--html <file>', 'also write a report with screenshots')
    .option('--sarif <file>', 'also write the findings as SARIF, for code scanning')
    .option('--summary <file>', "also write a short summary in Markdown, for a job's page")
    .addOption(
      new Option('--fail-on <level>', 'the mildest finding that gives status 1')
        .choices(['must', 'should', 'may', 'none'])
        .argParser(failureLevel)
        .default('must'),
    )
    .option('--baseline <file>', 'an earlier --json or --html audit to compare with')
    .addOption(learned())
    .addOption(storageState());

  crawling(
    command('manifest', 'write /.well-known/webmcp, or compare it with the site', () => import('./manifest.js'), [
      'dist --out dist/.well-known/webmcp',
      'https://shop.example --check webmcp.json',
    ]),
  )
    .addOption(new Option('--out <file>', 'where to write it, instead of standard output').conflicts('check'))
    .option('--check <file>', 'a manifest to compare with the site')
    .option('--include-writes', 'also list tools that write')
    .addOption(learned());

  crawling(
    command(
      'learn',
      "try the site's controls and lists, and write what agents may use",
      () => import('./learn/command.js'),
      [
        'https://shop.example --out public/learned.json',
        'http://localhost:8080 --out public/learned.json --disposable',
        'http://localhost:8080 --check public/learned.json',
      ],
    ),
    CRAWL_LIMITS.learningTime,
  )
    .addOption(new Option('--out <file>', 'where to write it, instead of standard output').conflicts('check'))
    .option('--check <file>', 'a learnt file to compare with the site')
    .option(
      '--disposable [host]',
      'let requests change the site, which is a throw-away copy; name its host if that is not this machine',
    )
    .addOption(storageState());

  crawling(
    command(
      'verify',
      'call each tool in a real browser, and check the answer and the page',
      () => import('./verify/command.js'),
      ['http://localhost:8080', 'dist --resume verified.json'],
    ),
  )
    .option(
      '--resume [file]',
      'repeat only what failed or has changed since the last run, or since the run in this file',
    )
    .addOption(learned())
    .addOption(storageState());

  browsing(
    command('mcp', "serve the sites' tools to an MCP client", () => import('./mcp/command.js'), [
      'https://shop.example https://docs.example',
      'https://shop.example --http 3030 --record errand.json',
    ]),
  )
    .argument('<target...>', `${TARGET}; no other origin can be opened`)
    .option('--http <port>', 'serve streamable HTTP on loopback, instead of stdio', wholeNumber(0, 65_535))
    .option('--record <file>', 'save the steps, for wcc replay');

  browsing(
    command(
      'replay',
      'repeat a recorded run with no agent, and check its answers',
      () => import('./replay/command.js'),
      ['errand.json', 'errand.json http://localhost:8080'],
    ),
  )
    .argument('<file>', 'what the inspector or wcc mcp --record saved')
    .argument('[target...]', 'sites to use in place of the recorded ones, in their order')
    .addOption(json());

  command('copy', 'copy the script to a folder that the site serves, and print its tag', () => import('./copy.js'), [
    'public/wcc',
    'site/js/wcc --root site',
  ])
    .argument('<folder>', 'it is made if it is missing')
    .option('--root <folder>', 'the folder that the site serves as /');

  command('doctor', "check this machine's Node, browser and native WebMCP", () => import('./doctor.js'), [
    '',
    '--json',
  ]).addOption(json());
  return program;
}

/** Reports print the levels in capitals, so either case is taken. */
function failureLevel(text: string): string {
  if (/^(must|should|may|none)$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError('Give must, should, may or none.');
}

/** Resolves to the exit status. */
export async function main(argv: string[]): Promise<number> {
  let status = 0;
  try {
    await createProgram((result) => (status = result)).parseAsync(argv);
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    note(`wcc: ${causeOf(error)}`);
    return 2;
  }
}
