import { languageOf } from './words.js';

const NAMES = [
  'bibliography',
  'figures',
  'tables',
  'see',
  'seeAlso',
  'theorem',
  'lemma',
  'corollary',
  'proposition',
  'conjecture',
  'definition',
  'example',
  'exercise',
  'proof',
  'remark',
  'solution',
  'algorithm',
  'axiom',
  'hypothesis',
  'assumption',
  'criterion',
  'property',
  'observation',
  'claim',
] as const;

/** The words that Codexis puts in a scholarly book. `figures` and `tables` are the titles of their lists. */
export type ScholarlyWords = Record<(typeof NAMES)[number], string>;

const ENGLISH =
  'Bibliography|List of Figures|List of Tables|see|see also|Theorem|Lemma|Corollary|Proposition|Conjecture|Definition|Example|Exercise|Proof|Remark|Solution|Algorithm|Axiom|Hypothesis|Assumption|Criterion|Property|Observation|Claim';

/** Each row follows `NAMES`. */
const ROWS = new Map(
  Object.entries({
    ar: 'المراجع|قائمة الأشكال|قائمة الجداول|انظر|انظر أيضًا|مبرهنة|تمهيدية|نتيجة|قضية|حدسية|تعريف|مثال|تمرين|برهان|ملاحظة|حل|خوارزمية|مسلمة|فرضية|افتراض|معيار|خاصية|مشاهدة|ادعاء',
    cs: 'Literatura|Seznam obrázků|Seznam tabulek|viz|viz též|Věta|Lemma|Důsledek|Tvrzení|Domněnka|Definice|Příklad|Cvičení|Důkaz|Poznámka|Řešení|Algoritmus|Axiom|Hypotéza|Předpoklad|Kritérium|Vlastnost|Pozorování|Fakt',
    da: 'Litteratur|Figurer|Tabeller|se|se også|Sætning|Lemma|Korollar|Proposition|Formodning|Definition|Eksempel|Opgave|Bevis|Bemærkning|Løsning|Algoritme|Aksiom|Hypotese|Antagelse|Kriterium|Egenskab|Observation|Påstand',
    de: 'Literatur|Abbildungsverzeichnis|Tabellenverzeichnis|siehe|siehe auch|Satz|Lemma|Korollar|Proposition|Vermutung|Definition|Beispiel|Aufgabe|Beweis|Bemerkung|Lösung|Algorithmus|Axiom|Hypothese|Annahme|Kriterium|Eigenschaft|Beobachtung|Behauptung',
    el: 'Βιβλιογραφία|Κατάλογος σχημάτων|Κατάλογος πινάκων|βλ.|βλ. επίσης|Θεώρημα|Λήμμα|Πόρισμα|Πρόταση|Εικασία|Ορισμός|Παράδειγμα|Άσκηση|Απόδειξη|Σχόλιο|Λύση|Αλγόριθμος|Αξίωμα|Υπόθεση|Παραδοχή|Κριτήριο|Ιδιότητα|Παρατήρηση|Ισχυρισμός',
    es: 'Bibliografía|Índice de figuras|Índice de tablas|véase|véase también|Teorema|Lema|Corolario|Proposición|Conjetura|Definición|Ejemplo|Ejercicio|Demostración|Nota|Solución|Algoritmo|Axioma|Hipótesis|Supuesto|Criterio|Propiedad|Observación|Afirmación',
    fi: 'Lähteet|Kuvat|Taulukot|katso|katso myös|Lause|Lemma|Seuraus|Propositio|Konjektuuri|Määritelmä|Esimerkki|Tehtävä|Todistus|Huomautus|Ratkaisu|Algoritmi|Aksiooma|Hypoteesi|Oletus|Kriteeri|Ominaisuus|Havainto|Väite',
    fr: 'Bibliographie|Table des figures|Liste des tableaux|voir|voir aussi|Théorème|Lemme|Corollaire|Proposition|Conjecture|Définition|Exemple|Exercice|Démonstration|Remarque|Solution|Algorithme|Axiome|Hypothèse|Supposition|Critère|Propriété|Observation|Affirmation',
    he: 'ביבליוגרפיה|רשימת איורים|רשימת טבלאות|ראו|ראו גם|משפט|למה|מסקנה|טענה|השערה|הגדרה|דוגמה|תרגיל|הוכחה|הערה|פתרון|אלגוריתם|אקסיומה|היפותזה|הנחה|קריטריון|תכונה|אבחנה|טענת עזר',
    hi: 'संदर्भ-सूची|चित्र-सूची|तालिका-सूची|देखें|यह भी देखें|प्रमेय|प्रमेयिका|उपप्रमेय|प्रतिज्ञप्ति|अनुमान|परिभाषा|उदाहरण|अभ्यास|उपपत्ति|टिप्पणी|हल|कलनविधि|अभिगृहीत|परिकल्पना|मान्यता|कसौटी|गुणधर्म|प्रेक्षण|दावा',
    it: 'Bibliografia|Elenco delle figure|Elenco delle tabelle|vedi|vedi anche|Teorema|Lemma|Corollario|Proposizione|Congettura|Definizione|Esempio|Esercizio|Dimostrazione|Nota|Soluzione|Algoritmo|Assioma|Ipotesi|Assunzione|Criterio|Proprietà|Osservazione|Affermazione',
    ja: '参考文献|図目次|表目次|→|⇒|定理|補題|系|命題|予想|定義|例|演習|証明|注意|解答|アルゴリズム|公理|仮説|仮定|判定法|性質|観察|主張',
    ko: '참고 문헌|그림 차례|표 차례|→|⇒|정리|보조정리|따름정리|명제|추측|정의|예제|연습문제|증명|참고|풀이|알고리즘|공리|가설|가정|판정법|성질|관찰|주장',
    nl: 'Bibliografie|Lijst van figuren|Lijst van tabellen|zie|zie ook|Stelling|Lemma|Gevolg|Propositie|Vermoeden|Definitie|Voorbeeld|Opgave|Bewijs|Opmerking|Oplossing|Algoritme|Axioma|Hypothese|Aanname|Criterium|Eigenschap|Observatie|Bewering',
    no: 'Litteratur|Figurer|Tabeller|se|se også|Teorem|Lemma|Korollar|Proposisjon|Formodning|Definisjon|Eksempel|Oppgave|Bevis|Merknad|Løsning|Algoritme|Aksiom|Hypotese|Antakelse|Kriterium|Egenskap|Observasjon|Påstand',
    pl: 'Bibliografia|Spis rysunków|Spis tabel|zob.|zob. też|Twierdzenie|Lemat|Wniosek|Stwierdzenie|Przypuszczenie|Definicja|Przykład|Ćwiczenie|Dowód|Uwaga|Rozwiązanie|Algorytm|Aksjomat|Hipoteza|Założenie|Kryterium|Własność|Obserwacja|Fakt',
    pt: 'Bibliografia|Lista de figuras|Lista de tabelas|ver|ver também|Teorema|Lema|Corolário|Proposição|Conjectura|Definição|Exemplo|Exercício|Demonstração|Nota|Solução|Algoritmo|Axioma|Hipótese|Suposição|Critério|Propriedade|Observação|Afirmação',
    ru: 'Список литературы|Список иллюстраций|Список таблиц|см.|см. также|Теорема|Лемма|Следствие|Предложение|Гипотеза|Определение|Пример|Упражнение|Доказательство|Замечание|Решение|Алгоритм|Аксиома|Гипотеза|Предположение|Критерий|Свойство|Наблюдение|Утверждение',
    sv: 'Litteratur|Figurer|Tabeller|se|se även|Sats|Lemma|Följdsats|Proposition|Förmodan|Definition|Exempel|Övning|Bevis|Anmärkning|Lösning|Algoritm|Axiom|Hypotes|Antagande|Kriterium|Egenskap|Observation|Påstående',
    tr: 'Kaynakça|Şekiller Listesi|Tablolar Listesi|bkz.|ayrıca bkz.|Teorem|Önsav|Sonuç|Önerme|Sanı|Tanım|Örnek|Alıştırma|Kanıt|Not|Çözüm|Algoritma|Aksiyom|Hipotez|Varsayım|Ölçüt|Özellik|Gözlem|İddia',
    uk: 'Бібліографія|Перелік ілюстрацій|Перелік таблиць|див.|див. також|Теорема|Лема|Наслідок|Пропозиція|Гіпотеза|Означення|Приклад|Вправа|Доведення|Зауваження|Розв’язання|Алгоритм|Аксіома|Гіпотеза|Припущення|Критерій|Властивість|Спостереження|Твердження',
    zh: '参考文献|插图目录|表格目录|见|另见|定理|引理|推论|命题|猜想|定义|例|习题|证明|注|解|算法|公理|假说|假设|判据|性质|观察|断言',
    'zh-hant':
      '參考文獻|圖目錄|表目錄|見|另見|定理|引理|推論|命題|猜想|定義|例|習題|證明|註|解|演算法|公理|假說|假設|判準|性質|觀察|斷言',
  }),
);

/** English for a language that has no words here. */
export function scholarlyWordsFor(lang: string): ScholarlyWords {
  const row = (ROWS.get(languageOf(lang)) ?? ENGLISH).split('|');
  return Object.fromEntries(NAMES.map((name, column) => [name, row[column]])) as ScholarlyWords;
}
