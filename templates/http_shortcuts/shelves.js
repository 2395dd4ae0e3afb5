// Texts that outlive a launch. The app cuts a long value short without a word, so a text is kept in slices, each in a
// variable of a common pool, and its shelf is a variable that lists them. The list changes only when all the new slices
// are stored: a launch that Android kills halfway leaves the old text whole.

const LONGEST_SLICE = 29000;

function cut(text) {
  const slices = [];
  for (let start = 0; start < text.length; start += slices[slices.length - 1].length) {
    const splitsPair = text.codePointAt(start + LONGEST_SLICE - 1) > 0xffff;
    slices.push(text.slice(start, start + LONGEST_SLICE + splitsPair));
  }
  return slices;
}

const slicesOn = (shelf) => stored(build.shelves[shelf]).split(" ").filter((key) => build.pool.includes(key));

function freeSlices() {
  const used = Object.keys(build.shelves).flatMap(slicesOn);
  return build.pool.filter((key) => !used.includes(key));
}

function takeFrom(shelf) {
  return unpacked(slicesOn(shelf).map(stored).join(""));
}

// False if there is no room, and then the shelf is as it was.
function putOn(shelf, text) {
  const slices = cut(packed(text));
  const keys = freeSlices().slice(0, slices.length);
  if (keys.length < slices.length) return false;
  keys.forEach((key, place) => store(key, slices[place]));
  store(build.shelves[shelf], keys.join(" "));
  for (const key of freeSlices()) if (getVariable(key)) store(key, "");
  return true;
}
