// Makes the browser's Back the arcade's own, on every screen that was opened from the lobby.

const inside = "inside";

/**
 * @param {() => void} goBack
 * @returns {(nested: boolean) => void} is told whether there is a screen to go back to
 */
export function followBack(goBack) {
  let wanted = false, sawLobby = false, dropping = false;

  /** Keeps one more entry in the history for as long as it is wanted. */
  function settle() {
    if (dropping || wanted === (history.state === inside)) return;
    dropping = !wanted;
    if (wanted) history.pushState(inside, "");
    else history.back();
  }

  addEventListener("popstate", () => {
    if (wanted && !dropping) goBack();
    dropping = false;
    settle();
  });
  return (nested) => {
    sawLobby ||= !nested;
    wanted = nested && sawLobby;
    settle();
  };
}
