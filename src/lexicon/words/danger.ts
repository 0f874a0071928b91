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
    'logga ut|logg ut|log ud|kirjaudu ulos|kijelentkezés|odhlásit*|keluar|đăng xuất', // others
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
    'ta bort|radera|slett|slet|poista|törlés|smazat|șterge|hapus|xóa', // others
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
  ],
  /** Verbs that are also in the names of filters, such as "On leave" and "Invite only". */
  manage: [
    'leave|renew|invite|assign|decline|disconnect|turn on', // en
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
  ],
};
