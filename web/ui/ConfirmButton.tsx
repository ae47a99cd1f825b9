import { type ReactNode, useState } from 'react';
import { Form } from './forms.js';
import { Dialog } from './layout.js';

interface Props {
  label: string;
  question: string;
  /** The answer that goes ahead, where the label would be unclear. */
  answer?: string;
  onConfirm: (values: FormData) => Promise<unknown>;
  /** Choices to make first. */
  fields?: ReactNode;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmButton({
  label,
  question,
  answer = label,
  onConfirm,
  fields,
  children,
}: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <Dialog title={question} onClose={() => setAsking(false)}>
          <Form submit={answer} onSubmit={(values) => onConfirm(values).then(() => setAsking(false))}>
            <p>{children}</p>
            {fields}
          </Form>
        </Dialog>
      )}
    </>
  );
}
