// Controls are drawn anew, and after a page load they are other elements, so each has a `data-place` to be found by.

export const placeOfFocus = (root: ShadowRoot): string | undefined =>
  (root.activeElement as HTMLElement | null)?.dataset.place;

/** Where that control is gone, the current tab takes the focus, so that it stays in the panel. */
export function focusOn(root: ShadowRoot, place: string | undefined): void {
  const all = [...root.querySelectorAll<HTMLElement>('[data-place]')];
  const found = all.find(({ dataset }) => dataset.place === place);
  (found ?? root.querySelector<HTMLElement>('[role=tab][aria-selected=true]'))?.focus();
}
