/** Like `MARKUP`, for what only a call or an opt-in needs, so that it loads with their code. */
export const READING_MARKUP = {
  title: /title|headline|heading|\bname\b/,
  menu: /\b(nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?)\b/,
  advert: /\b(ads?|advert\w*|adsbygoogle|sponsor\w*|promo|banner)\b/,
  busy: /\b(spinner|loading|loader|skeleton)\b/,
  error: /error|invalid|danger/,
  success: /success|confirmation|thank/,
  captcha: /captcha|turnstile/,
} as const;
