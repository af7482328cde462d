import { ArgsType, Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Modifier } from "../engine/keystrokes/types.js";
import { AllowAnyScope } from "./access.js";
import { KeyEventTypeEnum, ModifierEnum } from "./enums.js";

@AllowAnyScope()
@ObjectType({ description: "A key event, as it was sent." })
@InputType("KeyEventInput", {
  description:
    "A key event. Any one of `code`, `key` and `keyCode` identifies the key. They have the same meaning as in a " +
    "browser's KeyboardEvent.",
})
export class KeyEvent {
  @Field(() => KeyEventTypeEnum, { description: "Whether the key was pressed or released." })
  type!: "DOWN" | "UP";

  @Field(() => Float, { description: "Milliseconds on the stream's clock. Fractions are preserved." })
  time!: number;

  @Field(() => String, { nullable: true, description: "The physical key, such as `KeyA`." })
  code?: string | null;

  @Field(() => String, { nullable: true, description: "The key's value in the typist's layout, such as `é`." })
  key?: string | null;

  @Field(() => Int, { nullable: true, description: "The key's legacy numeric code." })
  keyCode?: number | null;

  @Field(() => Boolean, { nullable: true, description: "True for the auto-repeat DOWN events of a held key." })
  repeat?: boolean | null;

  @Field(() => [ModifierEnum], { nullable: true, description: "The active modifiers. Null if they are unknown." })
  modifiers?: Modifier[] | null;
}

@AllowAnyScope()
@ObjectType({ description: "A change to the text, as it was sent." })
@InputType("EditInput", {
  description: "A change to the text: replaces `removed` UTF-16 code units at `position` with `text`.",
})
export class Edit {
  @Field(() => Float, { description: "Milliseconds on the stream's clock." })
  time!: number;

  @Field(() => String, {
    description: "A browser's `InputEvent.inputType`, such as `insertText` or `insertFromPaste`.",
  })
  inputType!: string;

  @Field(() => Int, {
    description: "The offset at which the change begins, in UTF-16 code units from the start of the text.",
  })
  position!: number;

  @Field(() => String, { defaultValue: "", description: "What was inserted." })
  text!: string;

  @Field(() => Int, { defaultValue: 0, description: "How many UTF-16 code units were removed." })
  removed!: number;
}

@AllowAnyScope()
@ObjectType({ description: "The device that a stream was typed on." })
@InputType("DeviceInput", { description: "The device that a stream is typed on." })
export class Device {
  @Field(() => String, { nullable: true, description: "The browser's user agent." })
  userAgent?: string | null;

  @Field(() => String, { nullable: true, description: "The operating system." })
  platform?: string | null;

  @Field(() => String, { nullable: true, description: "Your own label for the keyboard, such as a room's name." })
  keyboard?: string | null;

  @Field(() => Boolean, { nullable: true, description: "Whether the device's main input is a touch screen." })
  touch?: boolean | null;
}

@InputType({
  description:
    "One batch of a session. The IDs are your own, such as an LMS user ID or a submission ID, and are unique " +
    "within an institution.",
})
export class IngestEventsInput {
  @Field(() => ID, { description: "The session, which is one piece of work." })
  sessionId!: string;

  @Field(() => ID, { description: "Who claims to be typing. It can't change within a session." })
  userId!: string;

  @Field(() => ID, { nullable: true, description: "The session's course. Once given, it can't change." })
  courseId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description:
      "Set this for fixed text. The session is then compared only with other sessions of the same phrase. A phrase " +
      "that wasn't declared as a user's secret is shared, and its text is defined by the enrolled sessions.",
  })
  phraseId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description:
      "One run of a recorder (a page load, a tab, a device), with its own clock and batch numbers. Default: `default`.",
  })
  streamId?: string | null;

  @Field(() => Int, {
    description: "The batch's number within the stream, starting at 0. Batches may be sent twice or out of order.",
  })
  batch!: number;

  @Field(() => [KeyEvent], { description: "Key events, in the order they happened." })
  events!: KeyEvent[];

  @Field(() => [Edit], { nullable: true, description: "Changes to the text, in the order they happened." })
  edits?: Edit[] | null;

  @Field(() => [Float], { nullable: true, description: "The times at which the field lost focus." })
  focusLosses?: number[] | null;

  @Field(() => Device, { nullable: true, description: "Needed only once per stream. The first value sent is kept." })
  device?: Device | null;
}

@AllowAnyScope()
@ObjectType({ description: "Confirms that a batch is durably stored." })
export class IngestReceipt {
  @Field(() => Boolean, {
    description: "True if an identical batch was already stored. The same number with different events is a CONFLICT.",
  })
  duplicate!: boolean;

  @Field(() => Boolean, {
    description:
      "True if the batch arrived after the session was closed. It is stored and analyzed, but isn't added to an " +
      "existing enrollment. If the session is then revised, it counts as part of the revision.",
  })
  late!: boolean;
}

@ArgsType()
export class HandInArgs {
  @Field(() => ID, { description: "The session that is handed in." })
  sessionId!: string;

  @Field(() => String, {
    nullable: true,
    description:
      "The text that the user was given to start from. What remains of it in `finalText` is not judged. It needs " +
      "`finalText`, and a revision keeps it by default.",
  })
  templateText?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description:
      "True if you know that some or all of this version could not be recorded, as in a mobile app or an outage. " +
      "Text with no recording behind it then doesn't need a look. Never take this value from the student's browser.",
  })
  recordingUnavailable?: boolean | null;

  @Field(() => Date, {
    nullable: true,
    description:
      "When the user could first write this work. Text that precedes the first batch is excused if consent was " +
      "absent since then. Default: the time of the user's previous recording. Only the first closing sets it.",
  })
  startedAt?: Date | null;

  @Field(() => ID, {
    nullable: true,
    description: "The session's user. If given, a session that has no batch is created, as `ingestEvents` would.",
  })
  userId?: string | null;

  @Field(() => ID, { nullable: true, description: "The course of a session that `userId` creates." })
  courseId?: string | null;
}
