export const LIMITS = {
  /** Past these four, the report says that it is partial. */
  elements: 150_000,
  depth: 256,
  controls: 1_000,
  choices: 5_000,
  /** Main-thread time to find what a page holds, and as much again to judge it. Past it, the report is partial too. */
  scanMs: 1_500,
  /** Longer lists of choices stay out of a schema, and are found through `describe_page`. */
  choicesInSchema: 200,
  properties: 30,
  inputLength: 10_000,
  answerChars: 1_500,
  minAnswerChars: 500,
  maxAnswerChars: 12_000,
  tools: 20,
  descriptorBytes: 32 * 1024,
  runs: 50,
} as const;

/** The defaults of a crawl. Times are in seconds. */
export const CRAWL_LIMITS = { maxPages: 50, maxTime: 120, learningTime: 270 } as const;

/** The strictest client that is known turns all tools off past these. */
export const CLIENT_LIMITS = { tools: 100, descriptorBytes: 64 * 1024, changes: 10 } as const;
