type Listener = (event: Event) => void;

/** The listeners that each window's `stopImmediatePropagation` calls. */
const listenersByWindow = new WeakMap<Window, Set<Listener>>();

/**
 * Calls `listener` once for each trusted event of `types` that is aimed at `element`, even if the page stops it.
 *
 * A capture listener on the window precedes all others except those that were added to the window earlier. These can
 * hide an event only with `stopImmediatePropagation`, so that method is wrapped. A browser extension has its own copy of
 * the method, and can still hide events.
 */
export function addFirstListener(element: HTMLElement, types: string[], listener: Listener, signal: AbortSignal): void {
  const view = element.ownerDocument.defaultView ?? window;
  const handledEvents = new WeakSet<Event>();
  const handleEvent = (event: Event): void => {
    if (!event.isTrusted || !types.includes(event.type) || handledEvents.has(event)) return;
    if (!event.composedPath().includes(element)) return;
    handledEvents.add(event);
    listener(event);
  };
  // From the window, an event's path omits the content of a closed shadow root.
  for (const target of [view, element.getRootNode()]) {
    for (const type of types) target.addEventListener(type, handleEvent, { capture: true, signal });
  }
  const listeners = listenersByWindow.get(view) ?? wrapStopImmediatePropagation(view);
  listeners.add(handleEvent);
  signal.addEventListener("abort", () => listeners.delete(handleEvent));
}

function wrapStopImmediatePropagation(view: typeof window): Set<Listener> {
  const listeners = new Set<Listener>();
  const { prototype } = view.Event;
  const { stopImmediatePropagation } = prototype;
  // Unlike an assignment, `Reflect.set` doesn't throw if the page has frozen the prototype.
  Reflect.set(prototype, "stopImmediatePropagation", function (this: Event) {
    stopImmediatePropagation.call(this);
    listeners.forEach((listener) => listener(this));
  });
  listenersByWindow.set(view, listeners);
  return listeners;
}
