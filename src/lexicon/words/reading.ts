export const READING = {
  /** A link that opens a result without naming it. */
  view: [
    'view|details|view details|read more|learn more|more info|more|continue reading|open|permalink|quick view', // en
    'ver|detalles|ver detalles|leer más', // es
    'detalhes|leia mais|saiba mais', // pt
    'voir|détails|lire la suite|en savoir plus', // fr
    'ansehen|weiterlesen|mehr erfahren|mehr', // de
    'vedi|dettagli|leggi tutto|scopri di più', // it
    'bekijk|bekijken|lees meer|lees verder', // nl
    'zobacz|szczegóły|czytaj więcej|więcej', // pl
    'incele|detay*|görüntüle|devamını oku', // tr
    'подробнее|смотреть|просмотр|читать далее', // ru
    'عرض|التفاصيل|اقرأ المزيد', // ar
    '詳細|詳しく見る|続きを読む', // ja
    '查看|详情|詳情|阅读全文', // zh
    '보기|상세보기|자세히 보기', // ko
  ],
  /** The word before a total, as in "1–20 of 90". */
  of: [
    'of|of about|out of|found|total', // en
    'de', // es
    'sur', // fr
    'von', // de
    'di', // it
    'van', // nl
    'z|znaleziono', // pl
    'toplam', // tr
    'из|найдено|всего', // ru
    'من|من أصل', // ar
    '全', // ja
    '共|找到', // zh
    '총', // ko
  ],
  nothingFound: [
    "no result*|no match*|no search results|nothing found|nothing match*|nothing was found|did not match|not find any|couldn't find|didn't find|no * found|no * were found|no * match*|no * to show|no * to display|no data|no options|no items|no products|no entries|no records", // en
    'sin resultados|no hay resultados|no se encontr*|no se ha encontrado|no se han encontrado|ningún resultado', // es
    'nenhum resultado|sem resultados|nada encontrado|nenhum * encontrado|não encontr*|não foram encontrad*', // pt
    'aucun résultat|aucun produit|aucun article|pas de résultat*|aucun * trouvé*|rien trouvé', // fr
    'keine ergebnisse|keine treffer|keine suchergebnisse|nichts gefunden|keine * gefunden', // de
    'nessun risultato|nessun prodotto|nessun * trovato|non ha prodotto risultati', // it
    'geen resultaten|geen zoekresultaten|niets gevonden|geen * gevonden', // nl
    'brak wyników|nie znaleziono|brak produktów', // pl
    'bulunamadı|sonuç yok', // tr
    'не найдено|не найдены|нет результатов|не дал результатов|не нашлось', // ru
    'لا توجد نتائج|لا نتائج|لم يتم العثور', // ar
    '見つかりません|ありませんでした|結果はありません|該当なし', // ja
    '没有找到|未找到|找不到|沒有找到|无结果|暂无数据|没有结果', // zh
    '결과가 없|결과 없|찾을 수 없|상품이 없', // ko
  ],
  /** Those of them that any empty box on a page may say. */
  nothingThere: ['no data|no options|no items|no products|no entries|no records'],
  /** A visitor's own lists, which stand beside the results and may be empty. */
  otherLists: [
    'compar*|wish list|favorite*|favourite*|viewed|saved|selected|notification*', // en
    'vergleich*|confront*|vergelijk*|porówn*|karşılaştır*|favori*|сравнен*|избранн*|比較|比较|비교', // others
  ],
  seeAll: [
    'see all result*|view all result*|show all result*|all results|more results|see more results|view more results|see all match*|show all match*|see all hits|view all hits', // en
    'ver todos los resultados|ver todos os resultados|voir tous les résultats|tous les résultats|alle ergebnisse|alle treffer|tutti i risultati|alle resultaten|wszystkie wyniki|tüm sonuçlar*', // others
    'все результаты|すべての結果|全部结果|모든 결과', // other scripts
  ],
  condition: [
    'if|in case', // en
    'si', // es
    'se|caso', // pt
    'wenn|falls', // de
    'als|indien', // nl
    'jeśli|jeżeli', // pl
    'eğer', // tr
    'если', // ru
    'إذا', // ar
    'もし', // ja
    '如果', // zh
    '만약', // ko
  ],
  /** What a site says when a submission has worked, and when it has not. */
  success: [
    'thank*|success*|saved|added|sent|updated|created|received|submitted|subscribed|done', // en
    'gracias|guardad*|añadid*|enviad*|éxito', // es
    'obrigad*|salv*|adicionad*|sucesso', // pt
    'merci|enregistré*|ajouté*|envoyé*|succès', // fr
    'danke|dank|gespeichert|hinzugefügt|gesendet|erfolgreich', // de
    'grazie|aggiunt*|inviat*', // it
    'bedankt|opgeslagen|toegevoegd|verzonden', // nl
    'dziękujemy|zapisano|dodano|wysłan*', // pl
    'teşekkür*|kaydedildi|eklendi|gönderildi', // tr
    'спасибо|сохранен*|добавлен*|отправлен*|успешно', // ru
    'شكرا|بنجاح', // ar
    'ありがとう|完了|保存しました|追加しました|送信しました', // ja
    '成功|谢谢|已保存|已添加', // zh
    '감사합니다|완료', // ko
  ],
  failure: [
    "error*|fail*|sorry|invalid|could not|couldn't|cannot|can't|unable|not sent|not saved|went wrong|try again|is required|please enter|too many|no longer", // en
    'no se pudo|lo sentimos|inválid*', // es
    'erro|falh*|não foi possível', // pt
    'erreur*|échec|impossible|invalide', // fr
    'fehler*|fehlgeschlagen|leider|ungültig*', // de
    'errore|impossibile', // it
    'fout|mislukt|helaas|ongeldig*', // nl
    'błąd|nie udało', // pl
    'hata*|başarısız|geçersiz', // tr
    'ошибка|не удалось', // ru
    'خطأ|فشل', // ar
    'エラー|失敗|できません', // ja
    '错误|失败|无法', // zh
    '오류|실패', // ko
  ],
  /** What a page says when it could not get its content. Unlike `failure`, these are seldom about anything else. */
  trouble: [
    "went wrong|gone wrong|error occurred|error has occurred|unexpected error|unhandled error|unhandled exception|network error|server error|application error|error loading|error fetching|failed to load|failed to fetch|search failed|request failed|could not load|couldn't load|could not be loaded|unable to load|could not connect|unable to connect|you are offline|you're offline|no internet connection|temporarily unavailable|service unavailable|too many requests|try again later", // en
    'algo salió mal|algo ha salido mal|producido un error|ocurrido un error|sin conexión', // es
    'algo deu errado|algo correu mal|ocorreu um erro', // pt
    "erreur est survenue|erreur s'est produite|hors ligne", // fr
    'schiefgelaufen|schief gelaufen|fehler aufgetreten|fehler ist aufgetreten', // de
    'andato storto|verificato un errore', // it
    'iets misgegaan|ging iets mis|fout opgetreden', // nl
    'poszło nie tak|wystąpił błąd', // pl
    'ters gitti|hata oluştu', // tr
    'пошло не так|произошла ошибка', // ru
    'حدث خطأ', // ar
    'エラーが発生|問題が発生', // ja
    '出错了|发生错误', // zh
    '오류가 발생|문제가 발생', // ko
  ],
  /** What a page calls itself when it does not exist. */
  missing: [
    "404|not found|can't be found|cannot be found|could not be found|couldn't find|can't find|does not exist|doesn't exist|no longer exists|no such", // en
    'no encontrada|não encontrada|introuvable|non trouvée|nicht gefunden|non trovata|niet gevonden|nie znaleziono|bulunamadı', // others
    'не найдена|غير موجودة|見つかりません|未找到|不存在|찾을 수 없', // other scripts
  ],
  tooShort: [
    'too short|too few|at least * char*|at least * letters|minimum * char*|minimum of * char*|min * char*|* or more char*|* char* minimum|minimum search|minimum length|longer search|longer query', // en
    'demasiado corta|al menos * caract*|muito curt*|pelo menos * caract*|trop court*|au moins * caract*|zu kurz|mindestens * zeichen|troppo cort*|almeno * caratteri|te kort|minimaal * tekens|za krótk*|co najmniej * znak*|çok kısa|en az * karakter*', // others
    'слишком коротк*|не менее * символ*|文字以上|太短|个字符|자 이상', // other scripts
  ],
  /** What a site says when it has searched for another word, or would. */
  instead: [
    'did you mean|instead|no exact|we corrected|corrected to|including results for|similar results', // en
    'quisiste decir|quiso decir|você quis dizer|vouliez vous dire|meinten sie|stattdessen|forse cercavi|bedoelde je|bedoelde u|czy chodziło|demek istediniz', // others
    'имели в виду|هل تقصد|もしかして|是不是要找|찾으셨나요', // other scripts
  ],
  resultsFor: [
    'results for|result for|searched for|searching for', // en
    'resultados para|resultados de|résultats pour|ergebnisse für|treffer für|risultati per|resultaten voor|wyniki dla', // others
    'результаты по', // other scripts
  ],
  busy: [
    'loading|searching|please wait|preparing search|initializing search|one moment|just a moment', // en
    'cargando|buscando', // es
    'carregando|a carregar', // pt
    'chargement|recherche en cours', // fr
    'lädt|wird geladen', // de
    'caricamento|ricerca in corso', // it
    'laden|bezig met', // nl
    'ładowanie|wczytywanie', // pl
    'yükleniyor|aranıyor', // tr
    'загрузка|идёт поиск', // ru
    'جار التحميل|جاري التحميل', // ar
    '読み込み中|検索中', // ja
    '加载中|載入中|搜索中', // zh
    '로딩|불러오는 중|검색 중', // ko
  ],
  advert: [
    'ad|advert|advertisement|sponsored|promoted', // en
    'publicidad|patrocinado', // es
    'publicidade', // pt
    'publicité|sponsorisé', // fr
    'anzeige|werbung|gesponsert', // de
    'pubblicità|sponsorizzato', // it
    'advertentie|gesponsord', // nl
    'reklama|sponsorowane', // pl
    'reklam|sponsorlu', // tr
    'реклама', // ru
    'إعلان|ممول', // ar
    '広告|スポンサー', // ja
    '广告|廣告|赞助', // zh
    '광고', // ko
  ],
  basket: [
    'cart|basket|bag|wishlist', // en
    'carrito|cesta', // es
    'carrinho|sacola', // pt
    'panier', // fr
    'warenkorb|merkzettel', // de
    'carrello', // it
    'winkelwagen|winkelmand*', // nl
    'koszyk*', // pl
    'sepet*', // tr
    'корзин*', // ru
    'السلة|سلة', // ar
    'カート|買い物かご', // ja
    '购物车|購物車', // zh
    '장바구니', // ko
  ],
};
