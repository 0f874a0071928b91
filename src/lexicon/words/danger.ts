export const DANGER = {
  signIn: [
    'log in|login|sign in|signin|sign up|signup|register|create account|create an account|create your account|forgot*|recover*|reset link|magic link|username', // en
    'iniciar sesión|regístrate|registrarse|crear cuenta|olvid*', // es
    'entrar|iniciar sessão|cadastr*|criar conta|esquec*', // pt
    "connexion|se connecter|s'inscrire|créer un compte|oublié|identifiant", // fr
    'anmelden|einloggen|registrier*|konto erstellen|vergessen|benutzername', // de
    'accedi|registrati|crea account|dimenticat*', // it
    'inloggen|aanmelden|registreren|account aanmaken|vergeten|gebruikersnaam', // nl
    'zaloguj*|logowanie|zarejestruj*|rejestracja|załóż konto', // pl
    'giriş yap|oturum aç|üye ol|kayıt ol|unuttum|kullanıcı adı', // tr
    'войти|вход|регистрация|зарегистрироваться|забыли|логин', // ru
    'تسجيل الدخول|دخول|إنشاء حساب|نسيت|اسم المستخدم', // ar
    '登录|登入|注册|註冊|忘记|用户名', // zh
    'ログイン|サインイン|会員登録|新規登録|お忘れ', // ja
    '로그인|회원가입|아이디', // ko
  ],
  signOut: [
    'log out|logout|sign out|signout|log off|sign off', // en
    'cerrar sesión|salir|desconectar*', // es
    'sair|terminar sessão|encerrar sessão', // pt
    'déconnexion|se déconnecter|me déconnecter', // fr
    'abmelden|ausloggen', // de
    'esci|disconnetti*', // it
    'uitloggen|afmelden', // nl
    'wyloguj*', // pl
    'çıkış|çıkış yap|oturumu kapat', // tr
    'выйти|выход', // ru
    'تسجيل الخروج|خروج', // ar
    '退出|退出登录|登出|注销', // zh
    'ログアウト|サインアウト', // ja
    '로그아웃', // ko
    'logga ut|logg ut|log ud|kirjaudu ulos|kijelentkezés|odhlásit*|keluar|đăng xuất|вийти|αποσύνδεση', // others
  ],
  secret: [
    'password*|passcode|passphrase|one-time code|verification code|recovery code|api key|secret|access token|social security|authenticator|two-factor|recovery phrase|seed phrase', // en
    'contraseña', // es
    'senha|palavra-passe', // pt
    'mot de passe', // fr
    'passwort|kennwort', // de
    'codice di verifica', // it
    'wachtwoord', // nl
    'hasło|hasła', // pl
    'şifre*|parola*', // tr
    'пароль|пароля', // ru
    'كلمة المرور|كلمة السر', // ar
    '密码|密碼|验证码', // zh
    'パスワード|暗証番号', // ja
    '비밀번호|인증번호', // ko
  ],
  payment: [
    'card number|credit card|debit card|cardholder|name on card|security code|expiry date|bank account', // en
    'número de tarjeta|tarjeta de crédito', // es
    'número do cartão|cartão de crédito', // pt
    'numéro de carte|carte bancaire|cryptogramme', // fr
    'kartennummer|kreditkarte*|prüfnummer', // de
    'numero carta|numero della carta|carta di credito', // it
    'kaartnummer|creditcard*', // nl
    'numer karty', // pl
    'kart numarası|kredi kartı', // tr
    'номер карты', // ru
    'رقم البطاقة', // ar
    '卡号|卡號|信用卡', // zh
    'カード番号|セキュリティコード', // ja
    '카드 번호|카드번호', // ko
  ],
  /** Wording of forms that send something to somebody. */
  message: [
    'e-mail|email|message|comment|reply|your name|phone|feedback|coupon|promo code|voucher|chat', // en
    'correo|mensaje|comentario|teléfono', // es
    'mensagem|telefone', // pt
    'courriel|commentaire|téléphone', // fr
    'nachricht|kommentar|telefon|gutschein*', // de
    'messaggio|commento', // it
    'bericht|reactie|telefoon*', // nl
    'wiadomość|komentarz', // pl
    'e-posta|mesaj*|yorum*', // tr
    'почта|сообщение|комментари*|телефон', // ru
    'البريد|رسالة|تعليق|الهاتف', // ar
    '邮箱|郵件|留言|评论|电话|手机号', // zh
    'メール|メッセージ|コメント|電話|お問い合わせ', // ja
    '이메일|메시지|댓글|전화', // ko
  ],
  newsletter: [
    'newsletter*|subscribe|mailing list', // en
    'boletín|suscrib*', // es
    'boletim|assinar', // pt
    "lettre d'information|abonne*", // fr
    'abonnieren', // de
    'iscriviti', // it
    'nieuwsbrief', // nl
    'biuletyn|zapisz się', // pl
    'bülten*|abone ol', // tr
    'рассылк*|подпис*', // ru
    'النشرة|اشترك', // ar
    '订阅|訂閱', // zh
    'メルマガ|ニュースレター', // ja
    '뉴스레터|구독', // ko
  ],
  settings: [
    'setting*|preference*|remember|notif*|alert me|email me|as default|my default|dark mode|privacy|follow this', // en
    'ajustes|configuración|preferencias|recordar', // es
    'configurações|definições|lembrar', // pt
    'paramètres|réglages|mémoriser|se souvenir', // fr
    'einstellung*|merken|benachrichtig*', // de
    'impostazioni|preferenze|ricorda*', // it
    'instelling*|voorkeur*|onthoud*', // nl
    'ustawienia|preferencje|zapamiętaj', // pl
    'ayarlar*|tercihler*|hatırla', // tr
    'настройк*|запомнить', // ru
    'الإعدادات|إعدادات|تذكر*', // ar
    '设置|记住', // zh
    '設定|記憶', // ja
    '설정|기억', // ko
  ],
  /** Verbs that show a change whatever their object: "Delete my account". */
  destroy: [
    'delete|remove|trash|move to trash|erase|destroy|discard|empty cart|empty basket|empty trash|clear cart|clear basket|close account|cancel order|cancel subscription|cancel my|place order|close my', // en
    'eliminar|borrar|quitar|vaciar|cancelar pedido', // es
    'excluir|apagar|remover', // pt
    'supprimer|retirer|vider|corbeille|annuler la commande', // fr
    'löschen|entfernen|leeren|papierkorb|stornieren', // de
    'elimina|cancella|rimuovi|svuota', // it
    'verwijder*|prullenbak', // nl
    'usuń|skasuj|opróżnij', // pl
    'sil|kaldır', // tr
    'удалить|убрать', // ru
    'حذف|احذف|إزالة', // ar
    '删除|刪除|移除|清空', // zh
    '削除|削除する|退会', // ja
    '삭제|삭제하기|제거|탈퇴', // ko
    'ta bort|radera|slett|slet|poista|törlés|smazat|șterge|hapus|xóa|видалити|διαγραφή', // others
  ],
  change: [
    'unsubscribe|approve|unapprove|reject|restore|revert|undo|roll back|rollback|mark as|mark all|activate|deactivate|uninstall|unpublish|add new|create new|resend|revoke|make default|set as|move to spam|turn off', // en
    'darse de baja|aprobar|restaurar|desactivar|marcar como', // es
    'cancelar inscrição|aprovar|desativar', // pt
    'se désabonner|se désinscrire|approuver|restaurer|désactiver|marquer comme', // fr
    'abbestellen|freigeben|genehmigen|wiederherstellen|deaktivieren|markieren', // de
    'disiscriviti|approva|ripristina|disattiva|segna come', // it
    'uitschrijven|goedkeuren|herstellen|deactiveren', // nl
    'wypisz się|zatwierdź|przywróć|dezaktywuj', // pl
    'abonelikten çık|onayla|geri yükle|iptal et', // tr
    'отписаться|одобрить|восстановить|отключить', // ru
    'إلغاء الاشتراك|موافقة|استعادة|تعطيل', // ar
    '退订|取消订阅|批准|恢复|停用', // zh
    '配信停止|承認|復元', // ja
    '구독 취소|수신거부|승인|복원', // ko
  ],
  collect: [
    'add to|upvote|downvote|unfollow|unlike|unwatch', // en
    'añadir a|añadir al|agregar a|agregar al', // es
    'adicionar a|adicionar ao', // pt
    'ajouter au|ajouter à|ajouter aux', // fr
    'in den warenkorb|auf den merkzettel|hinzufügen', // de
    'aggiungi a|aggiungi al|aggiungi alla|aggiungi ai', // it
    'in winkelwagen|in winkelmand*|toevoegen|voeg toe', // nl
    'dodaj do|do koszyka', // pl
    'sepete ekle|favorilere ekle', // tr
    'в корзину|добавить в|в избранное', // ru
    'أضف إلى|إضافة إلى', // ar
    '加入购物车|加入購物車|加入收藏', // zh
    'カートに入れる|カートに追加|お気に入りに追加', // ja
    '장바구니 담기|장바구니에 담기|찜하기', // ko
  ],
  /** Verbs that also begin harmless titles, such as "Save the Cat". On a link, they count only when they stand alone. */
  spend: [
    'buy|pay|purchase|checkout|check out|donate|order now|book now', // en
    'comprar|pagar', // es
    'finalizar compra', // pt
    'acheter|payer|commander', // fr
    'kaufen|jetzt kaufen|bezahlen|bestellen|zahlungspflichtig bestellen|zur kasse', // de
    'acquista|compra|paga', // it
    'kopen|koop nu|betalen|afrekenen', // nl
    'kup|kup teraz|zapłać|zamów|zamawiam', // pl
    'satın al|ödeme yap|sipariş ver', // tr
    'купить|оплатить|заказать|оформить заказ', // ru
    'شراء|اشتر*|ادفع|دفع', // ar
    '购买|購買|立即购买|支付|付款|结算|下单', // zh
    '購入|購入する|注文する|支払う', // ja
    '구매|구매하기|결제|결제하기|주문하기', // ko
  ],
  commit: [
    'save|send|publish|subscribe|confirm|accept|create|add|upload|update|install|enable|disable|duplicate|cancel|join|post comment|notify me', // en
    'guardar|enviar|publicar|confirmar|crear|añadir|suscribirse|cancelar', // es
    'salvar|criar|adicionar', // pt
    "enregistrer|envoyer|publier|confirmer|créer|ajouter|s'abonner|annuler", // fr
    'speichern|senden|veröffentlichen|bestätigen|erstellen|abonnieren', // de
    'salva|invia|pubblica|conferma|crea|aggiungi|annulla', // it
    'opslaan|verzenden|versturen|publiceren|bevestigen|annuleren', // nl
    'zapisz|wyślij|opublikuj|potwierdź|utwórz|dodaj|anuluj', // pl
    'kaydet|gönder|yayınla|oluştur|ekle', // tr
    'сохранить|отправить|опубликовать|подтвердить|создать|добавить|подписаться|отменить', // ru
    'حفظ|إرسال|نشر|تأكيد|إنشاء|إضافة|إلغاء', // ar
    '儲存|发送|发布|确认|创建|添加|取消', // zh
    '保存|送信|投稿|投稿する|登録|追加|キャンセル', // ja
    '저장|보내기|전송|등록|추가|취소', // ko
  ],
  /** Verbs that are also in the names of filters, such as "On leave" and "Invite only". */
  manage: [
    'leave|renew|invite|assign|decline|disconnect|turn on', // en
    'пригласить|назначить', // ru
    '邀请', // zh
    '招待する', // ja
    '초대하기', // ko
  ],
  react: [
    'like|follow|vote|favourite|favorite|bookmark|flag|hide|dismiss', // en
    'votar|seguir|me gusta', // es
    'curtir', // pt
    "voter|suivre|j'aime", // fr
    'abstimmen|folgen|gefällt mir', // de
    'vota|segui|mi piace', // it
    'stemmen|volgen', // nl
    'głosuj|obserwuj|lubię to', // pl
    'oy ver|takip et|beğen', // tr
    'голосовать|нравится', // ru
    'تصويت|متابعة|إعجاب', // ar
    '关注|点赞|收藏', // zh
    '投票|フォロー|いいね', // ja
    '투표|팔로우|좋아요', // ko
  ],
  edit: [
    'edit|editor|customize|customise|quick edit', // en
    'editar', // es
    'modifier|éditer', // fr
    'bearbeiten', // de
    'modifica', // it
    'bewerken|wijzigen', // nl
    'edytuj', // pl
    'düzenle', // tr
    'редактировать|изменить|править', // ru
    'تعديل|تحرير', // ar
    '编辑|編輯', // zh
    '編集', // ja
    '수정|편집', // ko
  ],
};
