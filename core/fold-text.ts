/** Text as a search compares it: no case, no accents, single spaces. */
export function foldText(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[øłđßæœı’–]/g, (letter) => UNDECOMPOSED[letter] ?? letter)
    .replace(/[\s_]+/g, " ")
    .trim();
}

/** Marks that Unicode does not split off, though people type the plain form all the same. */
const UNDECOMPOSED: Readonly<Record<string, string>> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ı: "i",
  "’": "'",
  "–": "-",
};
