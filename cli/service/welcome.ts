export async function prepareFirstStart(..._args: unknown[]): Promise<void> {}
export async function welcome(..._args: unknown[]): Promise<void> {}
