import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  hint: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function DropZone({ title, hint, multiple, onFiles }: Props): ReactNode {
  const [isOver, setOver] = useState(false);
  return (
    <label
      className={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onFiles([...event.dataTransfer.files]);
      }}
    >
      <strong>{title}</strong>
      <span className="muted">{hint}</span>
      <input
        className="visually-hidden"
        type="file"
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...target.files!]);
          target.value = '';
        }}
      />
    </label>
  );
}
