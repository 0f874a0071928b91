export const PAGING = {
  next: [
    'next|forward', // en
    'siguiente*', // es
    'seguinte*|próxim*|avançar', // pt
    'suivant*|suiv', // fr
    'weiter|nächste*|vor|vorwärts', // de
    'successiv*|avanti|prossim*', // it
    'volgende|verder', // nl
    'następn*|dalej', // pl
    'sonraki|ileri', // tr
    'след*|далее|дальше|вперёд', // ru
    'التالي*', // ar
    '下一页|下一頁|下页|下頁|后页', // zh
    '次へ|次の|次ページ|次', // ja
    '다음', // ko
    'nästa|neste|næste|seuraava|következő|další|ďalšia|următoarea|sljedeća|berikutnya|selanjutnya|tiếp|наступна|بعدی|επόμεν*|הבא|ถัดไป', // others
  ],
  previous: [
    'prev|previous|back', // en
    'anterior*', // es
    'précédent*|préc', // fr
    'zurück|vorherige*|vorige*', // de
    'indietro', // it
    'terug', // nl
    'poprzedni*|wstecz', // pl
    'önceki|geri', // tr
    'пред|предыдущ*|назад', // ru
    'السابق*', // ar
    '上一页|上一頁|上页|上頁|前页', // zh
    '前へ|前の|前ページ|前', // ja
    '이전', // ko
    'föregående|forrige|edellinen|előző|předchozí|sebelumnya|trước|попередня|قبلی|προηγούμεν*|הקודם|ก่อนหน้า', // others
  ],
  first: [
    'first', // en
    'primera|primero', // es
    'primeira|primeiro', // pt
    'première|premier|début', // fr
    'erste*|anfang', // de
    'prima|primo', // it
    'eerste', // nl
    'pierwsza', // pl
    'ilk', // tr
    'первая|в начало|начало', // ru
    'الأول*', // ar
    '首页|第一页|第一頁', // zh
    '最初|先頭', // ja
    '처음', // ko
  ],
  last: [
    'last', // en
    'última|último', // es
    'dernière|dernier|fin', // fr
    'letzte*|ende', // de
    'laatste', // nl
    'ostatnia', // pl
    'son', // tr
    'последняя|в конец|конец', // ru
    'الأخير*', // ar
    '末页|尾页|末頁|最后一页', // zh
    '最後|最終', // ja
    '마지막|맨끝', // ko
  ],
  page: [
    'page*', // en
    'seite*', // de
    'pagin*', // it
    'stron*', // pl
    'sayfa*', // tr
    'страниц*|стр', // ru
    'صفحة|الصفحة', // ar
    '页|頁', // zh
    'ページ', // ja
    '페이지', // ko
  ],
  /** A blog's next page, and its previous one. */
  older: [
    'older', // en
    'antiguas|antiguos|entradas anteriores', // es
    'antigas|antigos', // pt
    'anciens|anciennes', // fr
    'ältere*', // de
    'vecchi|meno recenti', // it
    'oudere', // nl
    'starsze', // pl
    'eski', // tr
    'старые|раньше', // ru
    'أقدم|الأقدم', // ar
    '较早|較舊', // zh
    '古い|過去の', // ja
    '오래된', // ko
  ],
  newer: [
    'newer', // en
    'recientes', // es
    'recentes', // pt
    'récents', // fr
    'neuere*', // de
    'più recenti', // it
    'nieuwere', // nl
    'nowsze', // pl
    'daha yeni', // tr
    'позже', // ru
    'أحدث', // ar
    '较新|較新', // zh
    '新しい', // ja
    '최근 글', // ko
  ],
  more: [
    'load more|load next|show more|view more|see more|more results|more', // en
    'cargar más|mostrar más|ver más', // es
    'carregar mais|mostrar mais|ver mais', // pt
    'charger plus|afficher plus|voir plus|plus de résultats', // fr
    'mehr laden|mehr anzeigen|weitere laden|weitere ergebnisse', // de
    'carica altri|mostra altri|mostra di più', // it
    'meer laden|laad meer|toon meer', // nl
    'załaduj więcej|pokaż więcej|wczytaj więcej', // pl
    'daha fazla|daha fazla göster|daha fazla yükle', // tr
    'показать ещё|загрузить ещё|ещё', // ru
    'تحميل المزيد|عرض المزيد|المزيد', // ar
    '加载更多|載入更多|查看更多|显示更多', // zh
    'もっと見る|さらに表示|さらに読み込む', // ja
    '더보기|더 보기', // ko
  ],
  /** What a total counts. */
  results: [
    'result*|item*|product*|entries|entry|record*|match*|hit|hits|post|posts|article*|document*|rows|listings|jobs', // en
    'artículo*|registro*', // es
    'produto*|itens|artigo*', // pt
    'produit*|élément*|annonces', // fr
    'ergebnis*|suchergebnis*|treffer*|produkt*|artikel*|einträge*', // de
    'risultat*|prodott*|articol*', // it
    'zoekresulta*', // nl
    'wynik*|pozycj*|ogłosze*', // pl
    'sonuç*|ürün*|kayıt*', // tr
    'результат*|товар*|запис*|объявлени*', // ru
    'نتيجة|نتائج|النتائج|منتج*', // ar
    '条|條|个结果|個結果|项|筆', // zh
    '件', // ja
    '건|개', // ko
  ],
};
