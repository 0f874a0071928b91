export const FINDING = {
  search: [
    'search*|find|keyword*|look up|lookup|looking for', // en
    'busca*|búsqueda*|busque|palabra clave|palabras clave', // es
    'pesquis*|procur*|palavra-chave', // pt
    'recherch*|cherch*|trouver|mot-clé|mots-clés', // fr
    'suche*|suchbegriff*|suchwort*|durchsuchen|finden|stichwort*|produktsuche|volltextsuche|schnellsuche', // de
    'cerca*|ricerca|trova|parola chiave', // it
    'zoek*|doorzoek*|trefwoord*|vind', // nl
    'szuka*|wyszuk*|znajdź|fraza', // pl
    'ara|arama*|arayın|aranacak|bul|anahtar kelime', // tr
    'поиск*|найти|искать|ищу|ключев*', // ru
    'بحث|ابحث|البحث|للبحث', // ar
    '搜索|搜尋|查找|查询|查詢|检索|关键词|关键字|關鍵字|搜', // zh
    '検索|探す|さがす|キーワード', // ja
    '검색|찾기|키워드', // ko
    'sök|søk|søg|hae|haku|etsi|keres*|hled*|vyhled*|hľada*|caută|căutare|pretra*|traži|ieškoti|paieška|cari|tìm|пошук|търс*|جستجو|αναζήτηση|חיפוש|חפש|ค้นหา|खोज*', // others
  ],
  filter: [
    'filter*|refine|narrow|facet*', // en
    'filtr*', // es
    'affiner', // fr
    'eingrenzen', // de
    'verfijn*', // nl
    'фильтр*|подобрать', // ru
    'تصفية|فلتر*|التصفية', // ar
    '筛选|篩選|过滤', // zh
    '絞り込|絞込|フィルタ', // ja
    '필터', // ko
  ],
  sort: [
    'sort*|order by|ordering', // en
    'ordenar|orden', // es
    'classificar', // pt
    'trier|tri', // fr
    'ordina*', // it
    'sırala*', // tr
    'сортир*', // ru
    'ترتيب|رتب|فرز', // ar
    '排序', // zh
    '並び替え|並べ替え|並び順|表示順', // ja
    '정렬', // ko
  ],
  /** Choices that name an order. */
  order: [
    'low to high|high to low|newest|relevance|a-z|a to z', // en
    'relevancia|pertinence|relevanz|aufsteigend|croissant|crescente', // others
    '从低到高', // zh
    'по возрастанию|по убыванию', // ru
    '최신순', // ko
    '安い順|新着順', // ja
  ],
  /** The choice that lifts a filter. */
  all: [
    'all|any', // en
    'todo|todos|todas|cualquier*', // es
    'tudo|qualquer', // pt
    'tout|tous|toutes', // fr
    'alle|beliebig', // de
    'tutto|tutti|tutte|qualsiasi', // it
    'alles', // nl
    'wszystk*|dowoln*', // pl
    'tümü|tüm|hepsi', // tr
    'все|любой|любая', // ru
    'الكل|جميع', // ar
    '全部|所有|不限', // zh
    'すべて|全て|指定なし', // ja
    '전체|모두', // ko
  ],
  /** A button that runs a search or filter without saying which. */
  apply: [
    'go|ok|apply|submit|send|show|update results', // en
    'ir|aplicar|enviar|aceptar', // es
    'valider|appliquer|envoyer|afficher', // fr
    'los|anwenden|anzeigen|absenden|senden', // de
    'vai|applica|invia', // it
    'ga|toepassen|toon|verzenden', // nl
    'idź|zastosuj|pokaż|wyślij', // pl
    'git|uygula|göster|gönder', // tr
    'ок|применить|показать|отправить', // ru
    'اذهب|تطبيق|إرسال', // ar
    '确定|確定|应用|提交', // zh
    '適用|表示|送信', // ja
    '적용|확인|조회', // ko
  ],
  reset: [
    'reset|clear|cancel|close', // en
    'limpiar|restablecer', // es
    'limpar', // pt
    'réinitialiser|effacer', // fr
    'zurücksetzen', // de
    'azzera|reimposta', // it
    'wissen', // nl
    'wyczyść', // pl
    'temizle|sıfırla', // tr
    'сбросить|очистить', // ru
    'إعادة تعيين|مسح', // ar
    '重置|清除', // zh
    'リセット|クリア', // ja
    '초기화', // ko
  ],
  category: [
    'categor*|department*|genre*|topic*|tag|tags', // en
    'rayon*', // fr
    'rubrik*', // de
    'kategori*', // pl
    'категори*|раздел*', // ru
    'الفئة|فئة|التصنيف|القسم', // ar
    '分类|分類|类别|類別', // zh
    'カテゴリ|ジャンル', // ja
    '카테고리|분류', // ko
  ],
  price: [
    'price*', // en
    'precio*', // es
    'preço*', // pt
    'prix', // fr
    'preis*', // de
    'prezz*', // it
    'prijs|prijzen', // nl
    'cena|ceny', // pl
    'fiyat*', // tr
    'цена|цены', // ru
    'السعر|سعر', // ar
    '价格|價格', // zh
    '価格|値段', // ja
    '가격', // ko
  ],
  /** Other things by which lists are narrowed. */
  facet: [
    'brand*|colour*|color*|size*|material*|rating*|in stock|availab*|on sale|free shipping|manufacturer*|type|year|author|per page', // en
    'marca|marcas|talla*|tamaño|disponib*', // es
    'cor|cores|tamanho*|em estoque', // pt
    'marque*|couleur*|taille*|en stock', // fr
    'marke*|farbe*|größe*|hersteller|verfügbar*|auf lager', // de
    'taglia', // it
    'merk|merken|kleur*|maat|op voorraad', // nl
    'kolor*|rozmiar*|producent|dostępn*', // pl
    'marka*|renk*|beden|stokta', // tr
    'бренд*|цвет|размер*|производител*|в наличии', // ru
    'الماركة|العلامة التجارية|اللون|المقاس|متوفر', // ar
    '品牌|颜色|顏色|尺码|尺寸|有货', // zh
    'ブランド|カラー|サイズ|在庫|メーカー', // ja
    '브랜드|색상|사이즈|재고', // ko
  ],
  /** The heading of a list that is not the results. */
  suggestions: [
    'popular|related|recommended|you may also|you might|similar|trending|recently viewed|suggest*|best sellers|bestsellers|also bought|also viewed|other products|recent posts|recent comments', // en
    'relacionad*|recomendad*|populares', // es
    'similaires|vous aimerez', // fr
    'ähnliche*|beliebte*|empfehlung*', // de
    'correlati|consigliati|popolari', // it
    'gerelateerd*|aanbevolen|populair*', // nl
    'podobne|polecane|popularne', // pl
    'benzer|önerilen|popüler', // tr
    'похожие|популярн*|рекоменду*', // ru
    'ذات صلة|مشابهة|الأكثر', // ar
    '推荐|推薦|热门|熱門|相关商品', // zh
    'おすすめ|関連|人気', // ja
    '추천|인기|관련 상품', // ko
    'populära', // others
  ],
};
