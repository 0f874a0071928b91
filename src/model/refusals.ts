/** Every reason to withhold something, as agents and owners read it. */
export const REFUSALS = {
  credentials: 'Sign-in, sign-up, recovery and credential forms are never tools.',
  payment: 'Payment forms are never tools.',
  not_get: 'It sends something other than a GET request, which may change data.',
  post_search: 'It looks like a search, but submits by POST. The post-search setting offers it.',
  changes_state: 'Its wording or address shows that it changes something.',
  signs_out: 'It signs the visitor out.',
  opens_editor: 'It opens an editor, which can take a lock or create a draft.',
  unknown_action: 'The visitor is signed in, and the address holds a token or an unknown action.',
  scripted: 'It runs a script whose effect cannot be seen beforehand.',
  download: 'It downloads a file.',
  other_site: 'It leads to another site or application.',
  no_evidence: 'Nothing shows that it only searches or filters.',
  ambiguous: 'It has several submit buttons, and none is clearly the one that searches.',
  row_control: 'It belongs to one result, so it may change that result.',
  setting: 'It looks like a setting, which may be saved.',
  hidden: 'The visitor cannot see or reach it.',
  declared_tool: 'It has a toolname, so the browser offers it by itself.',
  frame: 'Frames are not scanned.',
  excluded: 'The site excludes it.',
  signed_in: 'The site offers no tools to signed-in visitors.',
  invalid_setting: 'A setting is invalid, so nothing is registered.',
  invalid_opt_in: 'A <wcc-tool> cannot be used as written.',
  critical_action: 'It deletes or spends, so it can be prepared but not submitted. Use mode="prepare".',
  limit: 'It is past a limit on the size of the page or of the tool list.',
} as const;

export type RefusalCode = keyof typeof REFUSALS;
