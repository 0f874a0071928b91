/** Words that say what an amount, a code or a label on a page means. */
export const FACTS = {
  was: [
    'was|rrp|r r p|msrp|previously|originally|list price|old price|regular price|original price|price was|compare at|instead of', // en
    'antes|pvp|avant|au lieu de|statt|uvp|preisempf*|vorher|invece di|adviesprijs|было|старая цена|原价|原價|通常価格|정가', // others
  ],
  now: ['now|only|jetzt|nur|ahora|por|ora|nu|free shipping|free delivery'],
  from: ['from|starting at|starts at|as low as|up to|under|desde|a partir de|dès|ab|da|vanaf|od|от|من'],
  otherSum: [
    'shipping|delivery|postage|save|saving*|off|discount|coupon|voucher|over|orders|subtotal|total|fee|deposit|cashback|protection|warranty|estimate|starting price|starting bid', // en
    'envío|ahorr*|descuento|frete|portes|economi*|desconto|livraison|remise|versand*|lieferung|sparen|ersparnis|rabatt|gesamtpreis|spedizione|risparmi*|verzend*|korting|dostaw*|kargo', // others
    'доставк*|скидк*|экономия|شحن|الشحن|送料|运费|배송비', // other scripts
  ],
  /** After an amount, these say the same. */
  charge: [
    'shipping|shipping *|delivery|postage|p p|off|discount|saved|deposit|versand*|rabatt|gespart|pfand|de envío|de livraison|de frete|de descuento|de remise|frete|envío|spedizione|korting',
  ],
  /** Words that may stand right before a price, and right after one, and leave it the price. */
  beforePrice: ['sale|offer|special|deal|today|just|cost|costs|buy|us|au|ca|nz|hk|r|sólo|solo|seulement|prezzo|всего'],
  afterPrice: [
    'or|ex|exc|excl|excluding|inc|plus|with tax|vat|tax|net|gross|sale|on sale|today|save|you save|free|price|per each|per item|per unit|per piece|per pack', // en
    'zzgl|exkl|netto|brutto|mwst|ttc|ht|iva|con iva|btw|à vista|no pix|kdv|с ндс|税込|税抜', // others
  ],
  magnitude: [
    'k|m|mn|bn|mio|mrd|mil|mill*|billion*|thousand|lakh*|lac|lacs|crore*|cr|tsd|tys|mln|тыс|млн|млрд|万|萬|億|亿|만|억',
  ],
  /** Words that may stand beside "in stock", and leave it true now. */
  besideStock: [
    'availability|available|stock|status|only|just|left|currently|now|yes|true|x|item|items|unit|units|piece|pieces|pcs|online|this|is|product|and|more|than|few|low|temporarily|sorry|order|hurry|for|ready|to|ship|today', // en
    'verfügbarkeit|nur|noch|stück|derzeit|disponibilité|disponibilidad|disponibilidade|disponibilità|produto|producto|produit|article|unidades|solo|товар|шт|есть', // others
  ],
  included: ['included|incl|including|inkl'],
  each: [
    'each|ea|piece|pc|pcs|pack|* pack|* pieces|* pcs|set|item|unit|pair|stück|stk|st|pièce|unidad|un|szt|tk|kpl|шт',
  ],
  monthly: ['monthly|yearly|annually|pm|pcm|mtl|monatlich|mensual*|mensais'],
  inStock: [
    'in stock|available now|ready to ship', // en
    'en stock|em estoque|em stock|auf lager|sofort lieferbar|op voorraad|disponibilità immediata|w magazynie|stokta|i lager', // others
    'в наличии|متوفر|在庫あり|有货|现货|재고 있음', // other scripts
  ],
  outOfStock: [
    'out of stock|sold out|not in stock|currently unavailable|no longer available', // en
    'agotad*|sin stock|esgotad*|épuisé*|rupture de stock|ausverkauft|nicht auf lager|derzeit nicht verfügbar|nicht lieferbar|esaurit*|uitverkocht|niet op voorraad|wyprzedan*|brak w magazynie|tükendi|stokta yok', // others
    'нет в наличии|распродан*|غير متوفر|在庫切れ|売り切れ|缺货|售罄|품절', // other scripts
  ],
  /** These say the same only on a line of their own. */
  unavailable: [
    'unavailable|not available|no disponible|indisponível|indisponible|actuellement indisponible|non disponibile|attualmente non disponibile|nicht verfügbar|niet beschikbaar|niedostępny',
  ],
  preorder: ['pre order|preorder|preventa|pré venda|précommande*|vorbestell*|preordin*|предзаказ|予約受付|预售'],
  /** With one of these, a line that names stock does not say how it stands. */
  stockAlert: [
    'notify|alert|when|back in stock|check|almost|nearly|soon|expected|size|benachrichtig*|wieder|fast|avísame|prévenir|сообщить',
  ],
  rating: ['rating|rated|star|stars|review*|bewertung*|stern*|note|étoile*|valoración|estrel*|stelle|рейтинг|звезд*'],
  reviews: [
    'review|reviews|ratings|votes|*bewertungen|avis|opiniones|reseñas|avaliações|recensioni|beoordelingen|отзыв*',
  ],
  sku: ['sku|asin'],
  /** These may also be a maker's code, so they count only where there is no other. */
  code: [
    'item no|item number|item code|item id|item|article no|article number|art no|art nr|product code|product no|product number|product id|part no|part number|stock code|ref|reference|code', // en
    'referencia|referência|código|cód|réf|référence|numéro d article|numéro de l objet|número de artículo|numero oggetto|objectnummer|artikelnummer|artikel nr|artikel nummer|artikelnr|bestellnummer|bestell nr|codice|codice articolo|codice prodotto|kod produktu|ürün kodu|varenummer|tootekood', // others
    'артикул|арт|код|код товара|رمز المنتج|商品番号|品番|商品编号|货号|상품코드', // other scripts
  ],
  otherCode: ['promo*|coupon|discount|voucher|use|with|post*|zip|area|bar|ean|upc|error|status|tariff|manufacturer*'],
};
