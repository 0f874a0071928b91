/** What developers call things in class names, ids and addresses, whatever the page's language. */
export const MARKUP = {
  search:
    /search|srch|(?<!be)such|recherch|busca|busqued|cerca|zoek|szuk|poisk|keyword|query|finder|\bfind\b|\bsok\b|haku|keres|hled/,
  queryName: /^(q|s|k|kw|qs|qt|qry|query|terms?|keys?|words?|text|keywords?|wd)$/i,
  filter: /filter|filtr|facet|refine|layered|narrow/,
  sort: /\bsort|order ?by/,
  settings: /setting|preference|\bprefs\b|consent|cookie/,
  results: /result|\bhits?\b/,
  listing:
    /product|listing|\b(cards?|items?|posts?|entry|entries|articles?|story|stories|teaser|tile|topics?|threads?|feed)\b/,
  chrome: /\b(nav|navbar|navigation|menu|submenu|footer|sidebar|breadcrumbs?|toc|toolbar|social|share|tabs|dropdown)\b/,
  suggestions: /related|recommend|popular|similar|upsell|trending|\bcomments?\b/,
  pager: /pagina|pager|paging|page ?(nav|num|link|list|select|control|bar)|\bpages\b|pagenavi|seiten|blaetter/,
  notPager:
    /carousel|slider|slide ?show|\bslides?\b|swiper|slick|\bowl\b|lightbox|calendar|date ?picker|wizard|stepper|rating/,
  picker: /\b(dropdown|select|picker)\b/,
  current: /\b(active|current|selected|checked|chosen|cur|curr)\b/,
  honeypot: /honey ?pot|\bhp\b|gotcha|bot field/,
  secret: /pass(word|wd|code|phrase)|\b(pass|pwd|pin|otp|totp|mfa|2fa|ssn|secret|token)\b|(api|private|access) ?key/,
  payment:
    /\b(cvv|cvc|csc|iban|cc ?(num\w*|exp\w*|name)|card ?(num\w*|no|holder|code)|credit ?card|routing number|account number)\b/,
  signIn: /\b(log ?[io]n|sign ?(in|on|up)|register|registration|forgot\w*|recover\w*|lostpassword|auth)\b/,
  signOut: /\b(log|sign) ?(out|off)\b|\bend session\b|abmelden|deconnexion/,
  changes:
    /delete|\b(remove|trash|unsubscribe|(up|down) ?vote|vote ?(up|down)|add ?to ?(cart|basket|bag|wishlist)|btn danger)\b/,

  /** Query parameters that say what the server should do. */
  actionKey: /^_?(action\d?|act|do|op|cmd|command|task|method|func|function|operation|event)$/i,
  readingAction:
    /^(-?\d*|get|index|home|main|all|page|default|history|print|help|about|info|recent|profile|forum|topic|category|(\w+ )?(view|show|list|display|browse|read|search|find|filter|sort|results?|details?)\w*( \w+)*)$/,
  pageKey:
    /^_?(p|pg|pn|paged?|pagina|seite|strona|start|offset|from|skip|cursor|after|before|st)$|page(?!.?(size|id))|offset|start/i,
  pageSizeKey: /per.?page|page.?size|^limit$/i,
  tokenKey:
    /nonce|token|csrf|xsrf|sess|secret|passw|signature|authenticity|credential|(api|access|private|reset|auth|verif\w*|invite).?(key|code)|^_?(sid|sig|key|auth|jwt|otp|pwd|code|hash|ticket)$/i,

  /** Folders of pages that tell how a thing is done. */
  manual: /\/(docs?|guides?|help|manual|learn|reference|tutorials?|kb|faq)\/./,
  /** Verbs in addresses. */
  destroyVerb: /^(delete|del|remove|destroy|trash|purge|erase|buy|pay|purchase|checkout|cancel|refund)$/,
  changeVerb:
    /^(add|create|save|insert|update|submit|send|(un)?(subscribe|publish|approve|follow|like|block|ban|lock|install)|un(trash|watch|pin|star|do)|(up|down|un)?vote|(de)?activate|(en|dis)able|restore|revert|rollback|reject|accept|confirm|toggle|dismiss|hide|flag|mark|duplicate|clone|optout|clear|complete|re(send|start|boot|order|voke|solve|adall)|(in|de)crease|rsvp|addto\w+)$/,
  /** Harmless in a path, where they can be nouns, but not as the value of `action`. */
  actionVerb:
    /^(watch|star|pin|archive|close|reopen|move|copy|set|reset|clear|empty|spam|join|leave|rate|report|post|make|done|upgrade|favou?rite)$/,
  file: /\.(zip|gz|tgz|bz2|xz|rar|7z|exe|msi|dmg|pkg|deb|apk|iso|pdf|docx?|xlsx?|pptx?|csv|epub|mp[34])$/i,
} as const;

/** The same for the parts of a page's content. */
export const READING_MARKUP = {
  title: /title|headline|heading|\bname\b/,
  menu: /\b(nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?)\b/,
  advert: /\b(ads?|advert\w*|adsbygoogle|sponsor\w*|promo|banner)\b/,
  cents: /\b(cents?|fraction\w*|decimals?|pence|penny)\b/,
  lineNumber: /\b(line ?(numbers? rows|number|num|nos?)|gutter|ln)\b/,
  share: /\b(shar(e|ing)\w*|social\w*|addthis|addtoany)\b/,
  related:
    /\b(related\w*|recommend\w*|similar|trending|popular|upsells?|cross ?sells?|read ?(more|next|also)|more ?(stories|from|news))\b/,
  consent: /cookie|consent|gdpr/,
  neverBody: /\b(comments?|commentlist|footer)\b/,
  comments: /\b(comments?|commentlist|disqus|replies|respond)\b/,
  trimming:
    /\b(ads?|advert\w*|sponsor\w*|promo\w*|newsletter\w*|subscri\w+|sign ?up|sidebar|footer|breadcrumbs?|tags|byline|author\w*|bio|meta|credits?|copyright|disclaimer|gallery|slideshow|carousel|pagination|modal|popup|next prev|prev next|print)\b/,
  oldPrice:
    /\b(old|was|list|compare|strike\w*|crossed|previous|rrp|msrp)\b.{0,12}price|price.{0,12}\b(old|was|before|compare|strike\w*|crossed)\b/,
  busy: /\b(spinner|loading|loader|skeleton)\b/,
  error: /error|invalid|danger/,
  success: /success|confirmation|thank/,
  captcha: /captcha|turnstile/,
} as const;

/** The same for the addresses and fields of scripts' requests. */
export const REQUEST_MARKUP = {
  /** Fields that name what the server should do, besides `MARKUP.actionKey`. */
  commandKey: /^(route|r|rest_route|operationName|wc-ajax)$/i,
  /** The same in a socket's message. */
  messageKey: /^(type|event|command|target|msg)$/,
  reads: /\b(search\w*|quer(y|ies)|filters?|facets?|results|lookup|validate|msearch)\b/,
  /** The names that only a read has. `filters` and `spam-filter` may be things that are saved. */
  readName:
    /^(get|list|fetch|load|find|show|count|describe|filter|search|query)\b|\b(m?search|query|facets|lookup|validate|by id)$|^(results|queries)$/,
  /** What is kept for the visitor's account. */
  personal:
    /\b(account|user|me|my|profile|preferences?|prefs?|settings?|config|history|recent\w*|last|default|remember|seen|viewed|spam)\b/,
  personalKey: /^(prefs?|preferences?|settings?|default\w*|remember\w*|save|persist)$/i,
  /** What a view is made of. Setting one of these changes nothing that is kept. */
  viewNoun: /\b(page|sort\w*|order by)\b/,
  refreshes: /^((auth|token|session|jwt) ?)?(refresh|renew)( ?(access )?(token|session|auth|jwt)s?)?$/,
  refreshToken: /^refresh.?token(.auth)?$/i,
  session: /\b(o?auth\w*|token|sessions?|jwt|connect|identity|users?)\b/,
  heartbeat: /\b(heartbeat|ping|pong|keep ?alive|alive)\b/,
  /** The messages that open a connection or a channel. */
  handshake: /^(connect|connection init|hello|auth|authenticate|(phx )?(join|leave)|(un)?sub(scribe)?)$/,
  changesPage: /\b(navigate|navigation|route|redirect|live patch|page)\b/,
  /** The fields in which analytics describes a visit. */
  visitKey: /^(referr?er|screen|hostname|website|domain|user_?agent|distinct_id|anonymous_?id|idsite)$/i,
  suggests: /\b(suggest\w*|auto ?complete|type ?ahead)\b/,
  /** Verbs that change data, besides `MARKUP.changeVerb` and `MARKUP.destroyVerb`. */
  writeVerb: /^(write|autosave|saved|upsert|mutate|mutation|set|edit|rename|patch|put|star|archive|assign)$/,
  /** Verbs that change only the view, where their object is a search: `update_results`, `remove_filter`. */
  viewVerb: /^(add|remove|update|submit|send|toggle|clear|complete|hide|set)$/,
  /** Things that are kept for the visitor, so that posting to them saves something. */
  keptThing: /^(preferences?|prefs|settings|cart|basket|wishlist|favou?rites?|bookmarks?|subscriptions?)$/,
  /** Livewire sends reads and writes alike to an address that ends in `update`. */
  sharedEndpoint: /\/livewire[\w-]*\//,
  measures:
    /\b(analytics|collect|telemetry|beacon|rum|pixel|metrics|matomo|piwik|vitals|insights|heartbeat|ping|track|tracking|page ?view|gtm|stats|envelope)\b/,
  /** These also name a site's own data, such as its calendar. */
  mayMeasure: /\b(events?|logs?|hit)$/,
} as const;
