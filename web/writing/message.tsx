import type { ComponentChildren, JSX } from "preact";

export function Message(props: { title: string; text: string; children?: ComponentChildren }): JSX.Element {
  return (
    <section class="card stack">
      <h1>{props.title}</h1>
      <p>{props.text}</p>
      {props.children}
    </section>
  );
}

export function ErrorAlert({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="notice danger" role="alert">
      {text}
    </p>
  );
}
