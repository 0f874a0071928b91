const LETTERS = 'абвгдежзиклмнопрстуфхцчшщъыьэюяієґђјљњћџαβγδεζηθικλμνξοπρσςτυφχψωßłøæđþœ';
const SPELLINGS =
  'a b v g d e zh z i k l m n o p r s t u f kh ts ch sh shch  y  e yu ya i ye g dj j lj nj c dz a v g d e z i th i k l m n x o p r s s t y f ch ps o ss l o ae d th oe'.split(
    ' ',
  );

/** Folded text, with Cyrillic and Greek letters as a person would type them in Latin ones. */
export const inLatin = (folded: string): string =>
  folded.replace(/[^ -~]/g, (letter) => SPELLINGS[LETTERS.indexOf(letter)] ?? letter);
