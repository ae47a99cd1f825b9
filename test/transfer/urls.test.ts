import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkUrlAllowed, isAllowedHost, isPublicAddress } from '../../transfer/address-guard.js';
import { announcedChecksum, createDigester } from '../../transfer/checksums.js';
import { s3ObjectUrl } from '../../transfer/clouds/s3.js';
import { readTransferSettings } from '../../transfer/settings.js';
import { encodeKey, fileNameOf, parseGrant, parseSourceUrl, redactUrl } from '../../transfer/source-url.js';
import { keepToLoopback } from './loopback-only.js';

keepToLoopback();

describe('source URLs', () => {
  it.each([
    ['s3://lab/run #1/a+b%20?.vcf', { scheme: 's3', bucket: 'lab', key: 'run #1/a+b%20?.vcf' }],
    [' GS://lab/a/../b.vcf\n', { scheme: 'gs', bucket: 'lab', key: 'a/../b.vcf' }],
    ['az://lab/a.vcf', { scheme: 'az', bucket: 'lab', key: 'a.vcf' }],
    [
      'az://lab@clinic.blob.core.windows.net/a.vcf?sv=1&sig=x',
      { scheme: 'az', bucket: 'lab', account: 'clinic', key: 'a.vcf', signature: 'sv=1&sig=x' },
    ],
  ])('reads %j', (text, expected) => expect(parseSourceUrl(text)).toEqual(expected));

  it.each([
    ['http://files.test/a.vcf', /not supported/],
    ['file:///a.vcf', /not supported/],
    ['a.vcf', /not a URL/],
    ['s3://lab', /folder/],
    ['s3://lab/run/', /folder/],
    ['s3://lab/../other/a.vcf', /"\.\."/],
    ['s3://key:secret@lab/a.vcf', /^s3:\/\/\(invalid\)/],
    ['az://lab@files.test/a.vcf', /bucket name/],
    ['s3://lab/a\r\nb', /control/],
    [`s3://lab/${'a'.repeat(9000)}`, /longer/],
  ])('refuses %j', (text, message) => expect(() => parseSourceUrl(text)).toThrow(message));

  it.each([
    'https://user:secret@files.test/a.vcf?token=secret#secret',
    'https://files.test?secret',
    'https://user:secret@/',
    'az://lab/a.vcf?sv=secret&sig=secret',
    's3://lab/a.vcf?X-Amz-Credential=secret&X-Amz-Signature=secret',
    'secret',
  ])('hides the secrets of %s', (text) => expect(redactUrl(text)).not.toContain('secret'));

  it('names the file', () => {
    expect(fileNameOf('https://files.test/run/a%20b.vcf?sig=x')).toBe('a b.vcf');
    expect(fileNameOf('s3://lab/run/a%20b.vcf')).toBe('a%20b.vcf');
  });

  it('takes only whole buckets as grants', () => {
    expect(parseGrant('s3://lab/')).toBe('s3://lab');
    for (const text of ['s3://lab/run', 'https://files.test', 'lab'])
      expect(() => parseGrant(text)).toThrow(/grant/);
  });

  it('keeps any key inside its bucket, letter for letter', () => {
    const keys = fc.string({ unit: fc.constantFrom(...'ab./\\%2e?# é') }).map((text) => `${text}x`);
    fc.assert(
      fc.property(keys, (key) => {
        const { pathname } = new URL(`https://files.test/lab/${encodeKey(key)}`);
        expect(decodeURIComponent(pathname)).toBe(`/lab/${key}`);
      }),
      { seed: 1 },
    );
  });

  it('puts a dotted S3 bucket in the path', () => {
    const address = (bucket) => s3ObjectUrl({ bucket, key: 'a' }, 'eu-west-2').href;
    expect(address('lab')).toBe('https://lab.s3.eu-west-2.amazonaws.com/a');
    expect(address('my.lab')).toBe('https://s3.eu-west-2.amazonaws.com/my.lab/a');
  });
});

describe('the address guard, on strings alone', () => {
  const settings = readTransferSettings({});

  it.each(
    `0.0.0.0 127.8.9.1 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255
     :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 64:ff9b::a00:1
     2002:7f00:1:: 2001::1 nonsense`.split(/\s+/),
  )('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

  it.each(['93.184.216.34', '172.32.0.1', '2606:2800::1', '::ffff:93.184.216.34', '64:ff9b::5db8:d822'])(
    '%s is public',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  it.each([
    '2130706433',
    '0x7f.1',
    '017700000001',
    '127.1',
    '[::ffff:127.0.0.1]',
    'LOCALHOST.',
    'a@127.0.0.1',
  ])('sees loopback in the host %s', (host) =>
    expect(
      checkUrlAllowed(`https://${host}/a`, { settings, resolver: async () => [] }),
    ).rejects.toMatchObject({
      code: 'url_not_allowed',
    }),
  );

  it('refuses a name if any of its addresses is private', async () => {
    const answering = (...addresses) => ({
      settings,
      purpose: 'webhook',
      resolver: async () => addresses.map((address) => ({ address, family: 4 })),
    });
    await expect(checkUrlAllowed('http://files.test/', answering('93.184.216.34'))).resolves.toBeUndefined();
    await expect(
      checkUrlAllowed('http://files.test/', answering('93.184.216.34', '127.0.0.1')),
    ).rejects.toThrow(/VARLOOM_ALLOWED_HOSTS/);
  });

  it.each([
    ['Files.test', 'https://files.test:8443/', true],
    ['files.test:443', 'https://files.test/', true],
    ['files.test:80', 'https://files.test/', false],
    ['files.test', 'https://more.files.test/', false],
    ['::1', 'https://[::1]:8443/', true],
    ['[::1]:80', 'https://[::1]:8443/', false],
  ])('the entry %s and %s: %s', (entry, url, allowed) =>
    expect(isAllowedHost(new URL(url), [entry])).toBe(allowed),
  );
});

describe('checksums', () => {
  it.each([
    ['crc32', 'cbf43926'],
    ['crc32c', 'e3069283'],
    ['crc64nvme', 'ae8b14860a799888'],
  ])('%s gives its published check value', (algorithm, hex) => {
    const digester = createDigester(algorithm);
    for (const part of ['1234', '56789']) digester.update(Buffer.from(part));
    expect(digester.digest().toString('hex')).toBe(hex);
  });

  it('ignores what only looks like a checksum of the file', () => {
    const etag = `"${'ab'.repeat(16)}"`;
    expect(announcedChecksum({ etag }, true)?.algorithm).toBe('md5');
    expect(announcedChecksum({ etag }, false)).toBeNull();
    expect(announcedChecksum({ etag, 'x-amz-server-side-encryption': 'aws:kms' }, true)).toBeNull();
    expect(announcedChecksum({ 'x-amz-checksum-crc32': 'AAAAAA==-3' }, true)).toBeNull();
  });
});
