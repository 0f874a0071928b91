/** Words that speak against pressing a control that has no address. They add to those in `danger.ts`. */
export const CONTROL_WORDS = {
  /** What an entry of a menu or a palette begins with when it is a command. */
  commands: [
    'toggle|switch|turn|enable|disable|create|new|run|restart|copy|invite|set|change|mark|move|clear|reset|execute|authorize|authorise|generate', // en
  ],
  /** These are nouns too. */
  maybeCommands: [
    'archive|star|unstar|pin|unpin|mute|unmute|watch|fork|sync|start|stop|pause|share|submit|apply|rename|convert|import|export|download|print|deploy|merge|close|lock|block|report|retry|rerun|complete|finish|resolve|yes|no|ok', // en
  ],
  /** The titles of choices that a page keeps. */
  preferences: [
    'theme|appearance|language|currency|units|density|status|priority|rating|plan|role|visibility|quantity|shipping|delivery', // en
  ],
  preferenceValues: [
    'theme|light|dark|night|english|deutsch|français|español|italiano|português|nederlands|polski|русский|türkçe|中文|日本語|한국어|usd|eur|gbp',
  ],
  values: ['yes|no|maybe|on|off|done|to do|todo|in progress|going|low|high|public|private'],
  /** The titles of choices that only change what is shown. */
  viewTitles: ['view*|show|display|layout|group by'],
  reveals: ['show|reveal|view|unhide|display'],
  signsInWith: ['passkey*|continue with|authorization|authorisation|single sign-on|sso'],
  codes: ['recovery codes|backup codes|api keys|token|tokens'],
};
