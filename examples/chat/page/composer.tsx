import { useRef, useState } from "preact/hooks";
import type { Message } from "../entries.ts";

const asDataUrl = (file: File) =>
  new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(file);
  });

/** The box for a message, which stays there until the server has it. `send` tells whether it has. */
export function Composer({ send }: { send(message: Message): Promise<boolean> }) {
  const [images, setImages] = useState<string[]>([]);
  const box = useRef<HTMLTextAreaElement>(null);
  const isSending = useRef(false);

  async function attach(files?: FileList | null) {
    const added = await Promise.all(
      [...(files ?? [])].filter(({ type }) => type.startsWith("image/")).map(asDataUrl),
    );
    setImages((earlier) => [...earlier, ...added]);
  }

  async function submit(event: Event) {
    event.preventDefault();
    const field = box.current;
    const text = field?.value ?? "";
    if (!field || isSending.current || !text.trim()) return;
    isSending.current = true;
    if (await send({ text, images })) {
      // More may have been typed meanwhile.
      sessionStorage.draft = field.value = field.value.replace(text, "");
      setImages((all) => all.filter((url) => !images.includes(url)));
    }
    isSending.current = false;
    field.focus();
  }

  return (
    <form class="composer" onSubmit={submit}>
      <div class="pasted">
        {images.map((url) => (
          <button
            type="button"
            title="Remove"
            onClick={() => setImages(images.filter((each) => each !== url))}
          >
            <img src={url} alt="Remove this attachment" />
          </button>
        ))}
      </div>
      <textarea
        ref={box}
        rows={1}
        aria-label="Message"
        placeholder="Ask, or paste an image…"
        defaultValue={sessionStorage.draft}
        onInput={({ currentTarget }) => sessionStorage.setItem("draft", currentTarget.value)}
        onPaste={({ clipboardData }) => attach(clipboardData?.files)}
        onKeyDown={(key) => key.key === "Enter" && !key.shiftKey && !key.isComposing && submit(key)}
      />
      <button type="submit" class="primary">
        Send
      </button>
    </form>
  );
}
