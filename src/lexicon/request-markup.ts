/** What developers call things in the addresses and fields of scripts' requests. These load with the gate. */
export const REQUEST_MARKUP = {
  /** Fields that name what the server should do, besides `MARKUP.actionKey`. */
  commandKey: /^(route|r|rest_route|operationName|wc-ajax)$/i,
  reads: /\b(search\w*|quer(y|ies)|filters?|facets?|results|lookup|validate|msearch)\b/,
  suggests: /\b(suggest\w*|auto ?complete|type ?ahead)\b/,
  /** Verbs that change data, besides `MARKUP.changeVerb` and `MARKUP.destroyVerb`. */
  writeVerb: /^(write|autosave|saved|upsert|mutate|mutation)$/,
  /** Verbs that change only the view, where their object is a search: `update_results`, `remove_filter`. */
  viewVerb: /^(add|remove|update|submit|send|toggle|clear|complete|hide)$/,
  /** Things that are kept for the visitor, so that posting to them saves something. */
  keptThing: /^(preferences?|prefs|settings|cart|basket|wishlist|favou?rites?|bookmarks?|subscriptions?)$/,
  /** Livewire sends reads and writes alike to an address that ends in `update`. */
  sharedEndpoint: /\/livewire[\w-]*\//,
  measures:
    /\b(analytics|collect|telemetry|beacon|rum|pixel|metrics|matomo|piwik|vitals|insights|heartbeat|ping|track|tracking|page ?view|gtm|stats|envelope)\b/,
  /** These also name a site's own data, such as its calendar. */
  mayMeasure: /\b(events?|logs?|hit)$/,
} as const;
