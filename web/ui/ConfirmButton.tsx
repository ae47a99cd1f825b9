import { type ReactNode, useState } from 'react';
import { Form } from './forms.js';
import { Dialog } from './layout.js';

interface Props {
  label: string;
  question: string;
  onConfirm: (values: FormData) => Promise<unknown>;
  /** Choices to make first. */
  fields?: ReactNode;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmButton({ label, question, onConfirm, fields, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button onClick={() => setAsking(true)}>{label}</button>
      {isAsking && (
        <Dialog title={question} onClose={() => setAsking(false)}>
          <Form submit={label} onSubmit={(values) => onConfirm(values).then(() => setAsking(false))}>
            <p>{children}</p>
            {fields}
          </Form>
        </Dialog>
      )}
    </>
  );
}
