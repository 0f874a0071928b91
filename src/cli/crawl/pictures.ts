import type { Page } from 'playwright-core';
import type { Mark, Subject } from '../../inspect/marks.js';
import { ask, within } from '../probe.js';

const MOST_SCREENS = 4;
const PICTURES_MS = 20_000;

export interface Pictures {
  /** What is marked. A mark refers to its place in this list. */
  subjects: Subject[];
  screens: { image: string; marks: Mark[] }[];
}

/** Pictures of the window, as many as it takes to show each thing that is offered or withheld. */
export async function picturesOf(page: Page): Promise<Pictures | undefined> {
  const take = async (): Promise<Pictures> => {
    // Playwright's own screenshot is of the wrong part of a wide page that runs from right to left.
    const session = await page.context().newCDPSession(page);
    const pictures: Pictures = { subjects: await ask(page, 'subjects'), screens: [] };
    while (pictures.screens.length < MOST_SCREENS && (await ask(page, 'showNextScreen'))) {
      const before = (await ask(page, 'marks')).map((mark) => JSON.stringify(mark));
      const { data: image } = await session.send('Page.captureScreenshot', { format: 'jpeg', quality: 55 });
      // What has moved meanwhile, as in a carousel, may be anywhere in the picture.
      const marks = (await ask(page, 'marks')).filter((mark) => before.includes(JSON.stringify(mark)));
      if (marks.length > 0 || pictures.screens.length === 0) pictures.screens.push({ image, marks });
    }
    return pictures;
  };
  return within(PICTURES_MS, take()).catch(() => undefined);
}
