const NAMES = [
  'contents',
  'cover',
  'titlePage',
  'start',
  'notes',
  'index',
  'chapter',
  'part',
  'appendix',
  'figure',
  'table',
  'listing',
  'equation',
  'section',
  'page',
  'continued',
  'and',
  'backToText',
  'note',
  'tip',
  'important',
  'warning',
  'caution',
] as const;

/**
 * The words that Codexis itself puts in a book. `page`, `continued` and `and` are as they stand in mid-sentence;
 * the others begin with a capital where the script has one.
 */
export type Words = Record<(typeof NAMES)[number], string>;

const ENGLISH =
  'Contents|Cover|Title Page|Start|Notes|Index|Chapter|Part|Appendix|Figure|Table|Listing|Equation|Section|page|continued|and|Back to text|Note|Tip|Important|Warning|Caution';

/** Each row follows `NAMES`. */
const ROWS = new Map(
  Object.entries({
    en: ENGLISH,
    ar: 'المحتويات|الغلاف|صفحة العنوان|البداية|الحواشي|الفهرس|الفصل|الجزء|الملحق|الشكل|الجدول|الشيفرة|المعادلة|القسم|صفحة|تابع|و|العودة إلى النص|ملاحظة|نصيحة|مهم|تحذير|تنبيه',
    cs: 'Obsah|Obálka|Titulní strana|Začátek|Poznámky|Rejstřík|Kapitola|Část|Příloha|Obrázek|Tabulka|Výpis|Rovnice|Oddíl|strana|pokračování|a|Zpět na text|Poznámka|Tip|Důležité|Varování|Pozor',
    da: 'Indhold|Omslag|Titelblad|Start|Noter|Stikordsregister|Kapitel|Del|Bilag|Figur|Tabel|Kodeeksempel|Ligning|Afsnit|side|fortsat|og|Tilbage til teksten|Bemærk|Tip|Vigtigt|Advarsel|Forsigtig',
    de: 'Inhalt|Umschlag|Titelseite|Anfang|Anmerkungen|Register|Kapitel|Teil|Anhang|Abbildung|Tabelle|Listing|Gleichung|Abschnitt|Seite|Fortsetzung|und|Zurück zum Text|Hinweis|Tipp|Wichtig|Warnung|Vorsicht',
    el: 'Περιεχόμενα|Εξώφυλλο|Σελίδα τίτλου|Αρχή|Σημειώσεις|Ευρετήριο|Κεφάλαιο|Μέρος|Παράρτημα|Σχήμα|Πίνακας|Κώδικας|Εξίσωση|Ενότητα|σελίδα|συνέχεια|και|Επιστροφή στο κείμενο|Σημείωση|Συμβουλή|Σημαντικό|Προειδοποίηση|Προσοχή',
    es: 'Índice|Cubierta|Portada|Inicio|Notas|Índice alfabético|Capítulo|Parte|Apéndice|Figura|Tabla|Listado|Ecuación|Sección|página|continuación|y|Volver al texto|Nota|Consejo|Importante|Advertencia|Precaución',
    fi: 'Sisällys|Kansi|Nimiösivu|Alku|Viitteet|Hakemisto|Luku|Osa|Liite|Kuva|Taulukko|Listaus|Yhtälö|Kohta|sivu|jatkuu|ja|Takaisin tekstiin|Huomautus|Vinkki|Tärkeää|Varoitus|Huomio',
    fr: 'Table des matières|Couverture|Page de titre|Début|Notes|Index|Chapitre|Partie|Annexe|Figure|Tableau|Listing|Équation|Section|page|suite|et|Retour au texte|Remarque|Astuce|Important|Avertissement|Attention',
    he: 'תוכן העניינים|כריכה|עמוד השער|התחלה|הערות|מפתח|פרק|חלק|נספח|איור|טבלה|קטע קוד|משוואה|סעיף|עמוד|המשך|ו|חזרה לטקסט|הערה|עצה|חשוב|אזהרה|זהירות',
    hi: 'विषय-सूची|आवरण|शीर्षक पृष्ठ|आरंभ|टिप्पणियाँ|अनुक्रमणिका|अध्याय|भाग|परिशिष्ट|चित्र|तालिका|कोड|समीकरण|अनुभाग|पृष्ठ|जारी|और|पाठ पर लौटें|टिप्पणी|सुझाव|महत्वपूर्ण|चेतावनी|सावधान',
    it: 'Indice|Copertina|Frontespizio|Inizio|Note|Indice analitico|Capitolo|Parte|Appendice|Figura|Tabella|Listato|Equazione|Sezione|pagina|continua|e|Torna al testo|Nota|Suggerimento|Importante|Avvertenza|Attenzione',
    ja: '目次|表紙|扉|本文|注|索引|章|部|付録|図|表|リスト|式|節|ページ|続き|と|本文に戻る|注記|ヒント|重要|警告|注意',
    ko: '차례|표지|속표지|본문|주석|찾아보기|장|부|부록|그림|표|코드|식|절|쪽|계속|및|본문으로 돌아가기|참고|팁|중요|경고|주의',
    nl: 'Inhoud|Omslag|Titelpagina|Begin|Noten|Register|Hoofdstuk|Deel|Bijlage|Figuur|Tabel|Listing|Vergelijking|Paragraaf|pagina|vervolg|en|Terug naar de tekst|Opmerking|Tip|Belangrijk|Waarschuwing|Let op',
    no: 'Innhold|Omslag|Tittelside|Start|Noter|Stikkordregister|Kapittel|Del|Vedlegg|Figur|Tabell|Kodeeksempel|Ligning|Avsnitt|side|fortsatt|og|Tilbake til teksten|Merk|Tips|Viktig|Advarsel|Forsiktig',
    pl: 'Spis treści|Okładka|Strona tytułowa|Początek|Przypisy|Indeks|Rozdział|Część|Dodatek|Rysunek|Tabela|Listing|Równanie|Podrozdział|strona|ciąg dalszy|i|Powrót do tekstu|Uwaga|Wskazówka|Ważne|Ostrzeżenie|Ostrożnie',
    pt: 'Sumário|Capa|Folha de rosto|Início|Notas|Índice remissivo|Capítulo|Parte|Apêndice|Figura|Tabela|Listagem|Equação|Seção|página|continuação|e|Voltar ao texto|Nota|Dica|Importante|Aviso|Cuidado',
    ru: 'Содержание|Обложка|Титульный лист|Начало|Примечания|Предметный указатель|Глава|Часть|Приложение|Рисунок|Таблица|Листинг|Уравнение|Раздел|страница|продолжение|и|Вернуться к тексту|Примечание|Совет|Важно|Предупреждение|Осторожно',
    sv: 'Innehåll|Omslag|Titelsida|Början|Noter|Register|Kapitel|Del|Bilaga|Figur|Tabell|Kodexempel|Ekvation|Avsnitt|sida|fortsättning|och|Tillbaka till texten|Observera|Tips|Viktigt|Varning|Se upp',
    tr: 'İçindekiler|Kapak|İç Kapak|Başlangıç|Notlar|Dizin|Bölüm|Kısım|Ek|Şekil|Tablo|Kod|Denklem|Alt Bölüm|sayfa|devam|ve|Metne dön|Not|İpucu|Önemli|Uyarı|Dikkat',
    uk: 'Зміст|Обкладинка|Титульна сторінка|Початок|Примітки|Покажчик|Розділ|Частина|Додаток|Рисунок|Таблиця|Лістинг|Рівняння|Підрозділ|сторінка|продовження|і|Повернутися до тексту|Примітка|Порада|Важливо|Попередження|Обережно',
    zh: '目录|封面|扉页|正文|注释|索引|章|部分|附录|图|表|代码清单|公式|节|页|续|和|返回正文|注|提示|重要|警告|注意',
    'zh-hant':
      '目錄|封面|扉頁|正文|註釋|索引|章|部分|附錄|圖|表|程式碼|公式|節|頁|續|和|返回正文|註|提示|重要|警告|注意',
  }),
);

/** The language of a BCP 47 tag, with both written forms of Norwegian as `no` and Traditional Chinese as `zh-hant`. */
export function languageOf(lang: string): string {
  const tag = lang.toLowerCase();
  if (/^zh-(hant|tw|hk|mo)\b/.test(tag)) return 'zh-hant';
  return tag.replace(/-.*/, '').replace(/^n[bn]$/, 'no');
}

/** English for a language that has no words here. */
export function wordsFor(lang: string): Words {
  const row = (ROWS.get(languageOf(lang)) ?? ENGLISH).split('|');
  return Object.fromEntries(NAMES.map((name, column) => [name, row[column]])) as Words;
}
