/* Files dropped anywhere on the page. Other drops are swallowed, since a browser would follow a link. */

export function listenForDrops(dropped: (file: File) => void): void {
    const highlight = (isOn: boolean) => document.body.classList.toggle('dropping', isOn);

    window.addEventListener('dragover', (event) => {
        event.preventDefault();
        highlight(event.dataTransfer?.types.includes('Files') ?? false);
    });

    window.addEventListener('dragleave', (event) => {
        if (!event.relatedTarget) highlight(false);
    });

    window.addEventListener('drop', (event) => {
        event.preventDefault();
        highlight(false);

        const file = event.dataTransfer?.files[0];
        if (file) dropped(file);
    });
}
