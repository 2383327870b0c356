// The pages work without this: a click on a command selects all of it.

/** @param {ParentNode} part of the page */
export function offerCopies(part) {
  for (const command of part.querySelectorAll(".command")) {
    const code = command.querySelector("code");
    const button = command.querySelector("button");
    if (!code || !button) continue;
    // A line may break after any hyphen, but not inside a span.
    const parts = (code.textContent ?? "").split(/( )/);
    code.replaceChildren(...parts.map((part) => (part === " " ? part : Object.assign(document.createElement("span"), { textContent: part }))));
    button.hidden = false;
    button.addEventListener("click", async () => {
      let copied = true;
      try {
        await navigator.clipboard.writeText(code.textContent ?? "");
      } catch {
        // A page served over plain HTTP has no navigator.clipboard.
        getSelection()?.selectAllChildren(code);
        copied = document.execCommand("copy");
      }
      button.textContent = copied ? "Copied" : "Selected";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
  }
}

offerCopies(document);
