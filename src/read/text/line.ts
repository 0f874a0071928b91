/** What a text says by how it is drawn. */
export interface Look {
  isStruck?: boolean;
  isRaised?: boolean;
  isLinked?: boolean;
  /** It is on a button, or is the value of a field. */
  isControl?: boolean;
  /** It is a picture's alternative text. */
  isPicture?: boolean;
  /** It is ours, such as the bar between two cells. */
  isSign?: boolean;
}

export interface Phrase {
  text: string;
  element: Element;
  look: Look;
}

export interface Line {
  kind: 'text' | 'heading' | 'row' | 'code' | 'note';
  /** What Markdown puts before it, such as a list's number. */
  lead: string;
  phrases: [Phrase, ...Phrase[]];
  /** The phrases' text, joined. */
  text: string;
}

/** An element that holds whole lines, from `start` up to but not including `end`. */
export interface Part {
  element: Element;
  start: number;
  end: number;
}

/** All that a visitor can read under some elements. */
export interface Reading {
  lines: Line[];
  /** Each comes before those inside it. */
  parts: Part[];
  /** Whether a limit has ended it early. */
  isCut: boolean;
}

export const textOfPhrases = (phrases: Phrase[]): string => phrases.map(({ text }) => text).join('');

export const charsIn = ({ phrases }: Line, counts: (look: Look) => unknown): number =>
  textOfPhrases(phrases.filter(({ look }) => counts(look))).length;

/** The phrase that holds a character of the line's text. */
export function phraseAt({ phrases }: Line, index: number): Phrase {
  let end = 0;
  return phrases.find(({ text }) => (end += text.length) > index) ?? phrases[0];
}
