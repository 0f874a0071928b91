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
    'nästa|neste|næste|seuraava|következő|další|ďalšia|următoarea|sljedeća|berikutnya|selanjutnya|tiếp', // others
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
    'föregående|forrige|edellinen|előző|předchozí|sebelumnya|trước', // others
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
  ],
  last: [
    'last', // en
    'última|último', // es
    'dernière|dernier|fin', // fr
    'letzte*|ende', // de
    'laatste', // nl
    'ostatnia', // pl
    'son', // tr
  ],
  page: [
    'page*', // en
    'seite*', // de
    'pagin*', // it
    'stron*', // pl
    'sayfa*', // tr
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
  ],
};
