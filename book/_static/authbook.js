// Says when a table or a figure is wider than the screen.
function cueScrolling() {
  for (const image of document.querySelectorAll("img.result-figure[src$='.png']")) {
    if (image.naturalWidth && image.naturalWidth < 620) image.style.minWidth = "0"; // drawn narrow enough to fit
  }
  for (const box of document.querySelectorAll(".result-table, .result-picture, .equation, .pst-scrollable-table-container")) {
    const cue = box.previousElementSibling?.matches(".scroll-cue") ? box.previousElementSibling : null;
    const isCut = box.scrollWidth > box.clientWidth + 2;
    if (isCut && !cue) box.insertAdjacentHTML("beforebegin", '<p class="scroll-cue">Scroll sideways for more →</p>');
    if (!isCut) cue?.remove();
  }
}
addEventListener("load", cueScrolling);
addEventListener("resize", cueScrolling);

addEventListener("DOMContentLoaded", () => {
  // Voice control finds a button by the words that it shows, and the theme's labels replace those words.
  for (const button of document.querySelectorAll(".theme-switch-button")) {
    button.insertAdjacentHTML("afterbegin", '<span class="visually-hidden">Colour mode:</span>');
  }
  for (const button of document.querySelectorAll(".search-button-field, .theme-switch-button, details.hide > summary")) {
    button.removeAttribute("aria-label");
  }

  // The theme draws each sidebar's button twice, and listens only to the first, which is hidden.
  for (const name of [".primary-toggle", ".secondary-toggle"]) {
    const [hidden, ...others] = document.querySelectorAll(name);
    for (const button of others) {
      button.addEventListener("click", (event) => {
        if (name === ".primary-toggle" && matchMedia("(min-width: 992px)").matches) return;
        event.stopImmediatePropagation();
        hidden.click();
      }, true);
    }
  }
});

// A search result quotes the page's prose, not its code.
if (location.pathname.endsWith("search.html")) {
  document.addEventListener("readystatechange", () => {
    if (typeof Search === "undefined" || Search.quotesProse) return;
    const toText = Search.htmlToText;
    Search.quotesProse = true;
    Search.htmlToText = (html, anchor) => {
      const page = new DOMParser().parseFromString(html, "text/html");
      for (const code of page.querySelectorAll(".cell_input, details.hide, pre, math, .onlyprint")) code.remove();
      return toText(page.documentElement.outerHTML, anchor);
    };
  });
}
