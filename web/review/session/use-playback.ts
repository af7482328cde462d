import { useEffect, useState } from "preact/hooks";

const FRAME_INTERVAL_MS = 50;

interface Playback {
  /** The playback position in milliseconds. Null until the first play or seek. */
  time: number | null;
  isPlaying: boolean;
  seek(time: number): void;
  toggle(): void;
}

/** A clock that runs from 0 to `durationMs` at `speed` times real time. */
export function usePlayback(durationMs: number, speed: number): Playback {
  const [time, seek] = useState<number | null>(null);
  const [isPlaying, setPlaying] = useState(false);
  const isAtEnd = time === null || time >= durationMs;
  useEffect(() => {
    if (!isPlaying) return;
    if (isAtEnd) return setPlaying(false);
    const timer = setInterval(
      () => seek((previousTime) => Math.min(durationMs, (previousTime ?? 0) + FRAME_INTERVAL_MS * speed)),
      FRAME_INTERVAL_MS,
    );
    return () => clearInterval(timer);
  }, [isPlaying, isAtEnd, durationMs, speed]);

  function toggle(): void {
    if (!isPlaying && isAtEnd) seek(0);
    setPlaying(!isPlaying);
  }
  return { time, isPlaying, seek, toggle };
}
