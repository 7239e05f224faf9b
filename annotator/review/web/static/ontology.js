const names = new Intl.DisplayNames(["en"], { type: "language" });

for (const heading of document.querySelectorAll("[data-language]:not([data-language=''])")) {
  try {
    heading.textContent = names.of(heading.dataset.language);
  } catch {
    // An ontology may use a tag that the browser does not accept. It stays as it is written.
  }
}
