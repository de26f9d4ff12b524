import { useComputed } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import type { Id } from '../project/entries.js';
import { IconButton } from '../ui/controls.js';
import { activity } from './jobs/activity.js';
import { handsFree, record } from './jobs/record.js';

/** A finger that lands on the button may only mean to scroll. */
const touchDelayMs = 200;

const isPressKey = ({ key }: KeyboardEvent) => key === ' ' || key === 'Enter';

export function RecordButtons({ classId }: { classId: Id }) {
  const isRecording = () => activity.value?.kind === 'recording' && activity.value.classId === classId;
  const recording = useComputed(isRecording).value;
  const holding = useRef(false);
  const touch = useRef<number | undefined>(undefined);
  const stop = () => isRecording() && activity.value?.stop();
  const forgetTouch = () => {
    clearTimeout(touch.current);
    touch.current = undefined;
  };
  const press = () => {
    forgetTouch();
    holding.current = true;
    if (!recording) void record(classId, 'held');
  };
  const release = () => {
    forgetTouch();
    if (holding.current) stop();
    holding.current = false;
  };
  const toggleHandsFree = () => (recording ? stop() : void record(classId, 'hands-free'));
  useEffect(() => () => void stop(), []);

  return (
    <>
      <button
        class="button record grow"
        data-recording={recording || undefined}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          if (event.pointerType === 'touch') touch.current = window.setTimeout(press, touchDelayMs);
          else press();
        }}
        onPointerUp={() => touch.current !== undefined && press()}
        onLostPointerCapture={release}
        onKeyDown={(event) => {
          if (!isPressKey(event)) return;
          event.preventDefault();
          if (!event.repeat) press();
        }}
        onKeyUp={(event) => {
          if (!isPressKey(event)) return;
          event.preventDefault();
          release();
        }}
        onBlur={release}
        // Screen readers and voice control click without holding.
        onClick={(event) => event.detail === 0 && toggleHandsFree()}
        onContextMenu={(event) => event.preventDefault()}
      >
        <span class="dot" />
        {recording ? 'Recording…' : 'Hold to record'}
      </button>
      <IconButton
        icon={recording ? 'close' : 'timer'}
        label={recording ? 'Stop recording' : `Record hands-free, in ${handsFree.countdownSeconds} seconds`}
        onClick={toggleHandsFree}
      />
    </>
  );
}
