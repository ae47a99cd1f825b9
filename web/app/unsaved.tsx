import { type ReactNode, useEffect, useId } from 'react';
import { type Location, useBeforeUnload, useBlocker } from 'react-router';
import { Dialog } from '../ui/layout.js';

const unsaved = new Set<string>();

/** While `isUnsaved`, leaving the screen or closing the tab asks first. `Form` does this by itself. */
export function useUnsaved(isUnsaved: boolean): void {
  const id = useId();
  useEffect(() => {
    if (isUnsaved) unsaved.add(id);
    return () => void unsaved.delete(id);
  }, [id, isUnsaved]);
}

export function hasUnsavedWork(): boolean {
  return unsaved.size > 0;
}

/** Filters and pages leave a form standing. Another open variant does not. */
function screenOf({ pathname, search }: Location): string {
  return `${pathname} ${new URLSearchParams(search).get('open')}`;
}

export function LeavePrompt(): ReactNode {
  useBeforeUnload((event) => hasUnsavedWork() && event.preventDefault());
  const blocker = useBlocker(
    ({ currentLocation, nextLocation, historyAction }) =>
      hasUnsavedWork() &&
      screenOf(currentLocation) !== screenOf(nextLocation) &&
      !(historyAction === 'PUSH' && nextLocation.state?.saved),
  );
  if (blocker.state !== 'blocked') return null;
  return (
    <Dialog title="Leave without saving?" onClose={blocker.reset}>
      <div className="stack">
        <p>What you entered here has not been saved, and an upload that is under way would stop.</p>
        <div className="row">
          <button className="primary" onClick={blocker.reset}>
            Stay
          </button>
          <button onClick={blocker.proceed}>Leave</button>
        </div>
      </div>
    </Dialog>
  );
}
