// The pages work without this: a click on a command selects all of it.
for (const command of document.querySelectorAll(".command")) {
  const code = command.querySelector("code");
  const button = command.querySelector("button");
  if (!code || !button) continue;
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
