import type { SessionName } from "../../types.js";

/** Maps each session to a lazily created value. Caches the last lookup, since a session's rows are usually adjacent. */
export class SessionMap<Value> {
  private readonly valueByKey = new Map<string, Value>();
  private lastEntry: (SessionName & { value: Value }) | undefined;

  constructor(private readonly createValue: () => Value) {}

  getOrCreate({ user, session }: SessionName): Value {
    if (this.lastEntry?.user === user && this.lastEntry.session === session) return this.lastEntry.value;
    const key = JSON.stringify([user, session]);
    const value = this.valueByKey.get(key) ?? this.createValue();
    this.valueByKey.set(key, value);
    this.lastEntry = { user, session, value };
    return value;
  }

  remove({ user, session }: SessionName): void {
    this.valueByKey.delete(JSON.stringify([user, session]));
    this.lastEntry = undefined;
  }

  getValues(): Value[] {
    return [...this.valueByKey.values()];
  }
}
