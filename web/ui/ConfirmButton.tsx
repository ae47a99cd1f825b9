import { type ReactNode, useState } from 'react';
import { Form } from './forms.js';
import { Dialog } from './layout.js';

interface Props {
  label: string;
  question: string;
  onConfirm: () => Promise<unknown>;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmButton({ label, question, onConfirm, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button onClick={() => setAsking(true)}>{label}</button>
      {isAsking && (
        <Dialog title={question} onClose={() => setAsking(false)}>
          <Form submit={label} onSubmit={() => onConfirm().then(() => setAsking(false))}>
            <p>{children}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
