/** Says whether it used the key. */
export type KeyHandler = (event: KeyboardEvent) => boolean;

/**
 * Sends keys to the world, whichever control was used last. A text field keeps every key. Any other control keeps those
 * that the world has no use for, and also Space if the user reached it with Tab.
 */
export function routeKeys(canvas: HTMLElement, handlers: readonly KeyHandler[]): void {
  let isTabbing = false;
  addEventListener('pointerdown', () => {
    isTabbing = false;
  });
  // Or Enter would press a clicked button again, and the arrows would not move the camera.
  addEventListener('click', ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) canvas.focus();
  });
  addEventListener('keydown', (event) => {
    const { target } = event;
    isTabbing ||= event.key === 'Tab';
    if (target instanceof HTMLInputElement && target.type === 'text') return;
    if (event.code === 'Space' && isTabbing && target !== canvas && target !== document.body) return;
    if (!handlers.some((handle) => handle(event))) return;
    event.preventDefault();
    // Unless the key itself moved the focus, as / does.
    if (document.activeElement === target) canvas.focus();
  });
}

/** Such a key belongs to the browser. */
export function hasModifier({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}
