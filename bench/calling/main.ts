import { Command } from 'commander';
import { measureAccuracy } from './accuracy.js';
import { measureContamination } from './contamination.js';
import { measureOverhead } from './overhead.js';
import { measureScale } from './scale.js';
import { measureStructural } from './structural.js';
import { measureUploadMemory } from './upload-memory.js';

export async function run(args: string[]): Promise<void> {
  const program = new Command('npm run bench -- calling');
  program
    .command('accuracy', { isDefault: true })
    .description('score calls against the public truth sets')
    .option('--only <text>', 'only the sets whose name has this text')
    .option('--forms', 'also send the reads as lanes, BAM and CRAM')
    .action(({ only, forms }) => measureAccuracy(only, forms));
  program
    .command('contamination')
    .description("look for another person's DNA in the public reads, clean and mixed")
    .action(measureContamination);
  program
    .command('structural')
    .description('score structural and copy-number calls, on simulated reads')
    .option('--only <text>', 'only the sets whose name has this text')
    .action(({ only }) => measureStructural(only));
  program
    .command('overhead')
    .description('time a job beside the bare commands, on simulated reads')
    .option('--megabases <number>', 'the size of the genome, which is read at 30x', Number, 10)
    .action(({ megabases }) => measureOverhead(megabases));
  program
    .command('scale')
    .description("measure a job's time and memory on two simulated genomes, one ten times the other")
    .option('--megabases <number>', 'the size of the smaller', Number, 10)
    .option('--depth <number>', 'the depth of both', Number, 30)
    .action(({ megabases, depth }) => measureScale(megabases, depth));
  program
    .command('upload')
    .description("measure the gateway's memory during a large upload")
    .option('--gigabytes <number>', 'the size of the upload', Number, 5)
    .action(({ gigabytes }) => measureUploadMemory(gigabytes));
  await program.parseAsync(args, { from: 'user' });
}
