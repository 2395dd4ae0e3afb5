// Texts that outlive a launch. The app cuts a long value short without a word, so a text is kept in pieces, each in a
// variable of a common pool, and its shelf is a variable that lists them. The list changes only when all the new pieces
// are stored: a launch that Android kills halfway leaves the old text whole.

const LONGEST_PIECE = 29000;

function cut(text) {
  const pieces = [];
  for (let start = 0; start < text.length; start += pieces[pieces.length - 1].length) {
    const splitsPair = text.codePointAt(start + LONGEST_PIECE - 1) > 0xffff;
    pieces.push(text.slice(start, start + LONGEST_PIECE + splitsPair));
  }
  return pieces;
}

const piecesOn = (shelf) => stored(build.shelves[shelf]).split(" ").filter((key) => build.pool.includes(key));

function freePieces() {
  const used = Object.keys(build.shelves).flatMap(piecesOn);
  return build.pool.filter((key) => !used.includes(key));
}

function takeFrom(shelf) {
  return unpacked(piecesOn(shelf).map(stored).join(""));
}

// False if there is no room, and then the shelf is as it was.
function putOn(shelf, text) {
  const pieces = cut(packed(text));
  const keys = freePieces().slice(0, pieces.length);
  if (keys.length < pieces.length) return false;
  keys.forEach((key, place) => store(key, pieces[place]));
  store(build.shelves[shelf], keys.join(" "));
  for (const key of freePieces()) if (getVariable(key)) store(key, "");
  return true;
}
