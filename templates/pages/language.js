// Sends a visitor from the first language's page to that of their own, unless they have chosen this one.
{
  const published = document.currentScript.dataset.languages.split(" ");

  /** @param {string} code Such as pt-BR. */
  const withoutRegion = (code) => code.split("-")[0].toLowerCase();

  /** @param {string} wanted */
  const nearest = (wanted) =>
    published.find((code) => code.toLowerCase() === wanted.toLowerCase()) ??
    published.find((code) => code === withoutRegion(wanted)) ??
    published.find((code) => withoutRegion(code) === withoutRegion(wanted));

  const best = navigator.languages.map(nearest).find(Boolean);
  if (best && best !== published[0] && !new URLSearchParams(location.search).has("lang")) {
    location.replace(`${best}/index.html${location.hash}`);
  }
}
