/** Like `MARKUP`, for what only a call or an opt-in needs, so that it loads with their code. */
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
