/** Words that tell a page's content from what stands around it. */
export const CONTENT = {
  share: ['share|tweet|compart*|partage*|teilen|condividi|delen|udostępnij|paylaş|поделиться|شارك|シェア|分享|공유'],
  related: [
    'related|you may also|you might also|recommended|more from|more stories|read more|read next|read also|also read|most read|most popular|trending|customers also|similar', // en
    'relacionad*|te puede interesar|leia também|veja também|lire aussi|à lire aussi|ähnliche|auch interessant|mehr zum thema|leggi anche|lees ook|zobacz także', // others
    'читайте также|похожие|ذات صلة|関連|相关|관련', // other scripts
  ],
  cookies: ['cookie*|ciasteczk*|çerez*|куки|クッキー|쿠키'],
  consent: [
    'accept*|agree*|consent*|privacy|reject*|use|uses|acept*|aceit*|utiliz*|utilis*|akzept*|zustimm*|verwend*|accett*|gebruik*|zgod*|kabul|соглас*|использ*|同意|동의',
  ],
};
