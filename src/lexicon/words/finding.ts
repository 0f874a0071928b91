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
    'sök|søk|søg|hae|haku|etsi|keres*|hled*|vyhled*|hľada*|caută|căutare|pretra*|traži|ieškoti|paieška|cari|tìm', // others
  ],
  filter: [
    'filter*|refine|narrow|facet*', // en
    'filtr*', // es
    'affiner', // fr
    'eingrenzen', // de
    'verfijn*', // nl
  ],
  sort: [
    'sort*|order by|ordering', // en
    'ordenar|orden', // es
    'classificar', // pt
    'trier|tri', // fr
    'ordina*', // it
    'sırala*', // tr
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
  ],
  category: [
    'categor*|department*|genre*|topic*|tag|tags', // en
    'rayon*', // fr
    'rubrik*', // de
    'kategori*', // pl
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
    'populära', // others
  ],
};
