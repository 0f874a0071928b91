// Only the inspector shows why a list or a pager was chosen, so these sentences load with it and not with the scan.
import type { Clue } from '../model/clue.js';

export const CLUE_REASONS = {
  // An item
  'empty-item': 'An item is empty',
  'layout-item': 'An item is a part of the layout',
  'choice-item': 'An item is a choice',
  'menu-item': 'An item is a menu',
  'long-item': 'An item is very long',
  item: 'An item has content',
  'item-title': 'An item has a title',
  'item-picture': 'An item has a picture',
  'item-link': 'An item has a link and text',
  'item-summary': 'An item has a summary',
  'item-price': 'An item has a price',

  // A list
  marked: 'It is marked as the results',
  popup: 'It is a popup of results',
  named: 'Its markup says results',
  known: 'It held the results before',
  table: 'It is a table',
  listing: 'Its markup says listing',
  'in-main': 'It is in the main content',
  unlinked: 'An item has no link',
  unnamed: 'Its markup does not say list',
  prose: 'Its items are parts of a text',
  cells: 'Its items are cells',
  'in-chrome': 'It is outside the content',
  menu: 'Its markup says menu',
  slides: 'Its markup says pager or slides',
  filters: 'Its markup says filter',
  related: 'Its heading says related',
  columns: 'Its items are columns of the page',

  // A list against its rivals
  'in-result': 'It is a part of one result',
  'wraps-list': 'It only wraps a list of results, and their count',
  'around-list': 'An item has a longer list',

  // A pager
  'turn-named': 'It names a direction',
  'turn-by-numbers': 'It is beside page numbers',
  'turn-in-pager': 'Its markup says pager',
  'turn-paged': 'Its address has a page number',
  'turn-says-page': 'Its label says page',
  'turn-rel': 'Its rel names a direction',
  'turn-query': 'It changes only the query',
  'turn-button': 'It is a button beside the results',
  'turn-after-list': 'It is after the results',
  'turn-controls-list': 'It controls the results',
  'turn-in-result': 'It is a part of one result',
  'run-in-pager': 'The numbers are in a pager',
  'run-paged': 'The numbers are in their addresses',
  'run-marked': 'The numbers have one that is marked',
  'run-alike': 'The numbers have like addresses',
  'run-by-turn': 'The numbers are beside an arrow',
  'run-with-list': 'The page has results',
  'run-in-result': 'The numbers are in one result',
  'run-adrift': 'The numbers have no current one',
};

/** A clue whose reason stands above. */
export type ScanClue<Subject> = Clue<Subject> & { id: keyof typeof CLUE_REASONS };
