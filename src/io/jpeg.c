// JPEG through TurboJPEG, turned as a viewer shows it.
#include "io/formats.h"

#ifdef WG_WITH_JPEG

#include <turbojpeg.h>

// Turns the source by its strides alone. Orientations 5 to 8 swap rows and columns.
static void orient(wg_source *source, int orientation) {
    const uint8_t *corner = source->data;
    if (orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8) {
        corner += (source->width - 1) * source->column_stride;
        source->column_stride = -source->column_stride;
    }
    if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7) {
        corner += (source->height - 1) * source->row_stride;
        source->row_stride = -source->row_stride;
    }
    source->data = corner;
    if (orientation < 5) return;
    const wg_source stored = *source;
    source->width = stored.height;
    source->height = stored.width;
    source->column_stride = stored.row_stride;
    source->row_stride = stored.column_stride;
}

// JPEG stores inks inverted, so a channel is its ink's value dimmed by black's.
static void inks_to_light(uint8_t *pixel, size_t count) {
    for (; count; count--, pixel += 4)
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
}

static wg_status refuse_jpeg(const wg_input *input, tjhandle decoder) {
    const char *cause = tjGetErrorStr2(decoder);
    if (strstr(cause, "nsufficient memory")) return WG_EXHAUSTED(input);
    return WG_MALFORMED(input, 0, "broken or truncated JPEG: %s", cause);
}

static wg_status decode_jpeg(const wg_input *input, tjhandle decoder, wg_file *file) {
    const unsigned char *bytes = (const unsigned char *)input->bytes.start;
    unsigned long size = (unsigned long)wg_span_size(input->bytes);
    int width = 0, height = 0, sampling = 0, space = 0;
    // TurboJPEG fills in the header and then objects to rare samplings, which it decodes well.
    if (tjDecompressHeader3(decoder, bytes, size, &width, &height, &sampling, &space) &&
        (!width || sampling >= 0))
        return refuse_jpeg(input, decoder);
    if (!width) return WG_MALFORMED(input, 0, "truncated JPEG: it ends before its picture");
    WG_TRY(wg_input_check_size(input, 0, width, height));
    // Each block of 64 pixels takes a bit at the least.
    if ((uint64_t)width * (uint64_t)height / 64 / 8 > (uint64_t)size + 32768)
        return WG_MALFORMED(input, 0, "truncated JPEG: %lu bytes cannot hold %dx%d pixels", size,
                            width, height);

    bool inks = space == TJCS_CMYK || space == TJCS_YCCK, grey = space == TJCS_GRAY;
    uint8_t *pixels =
        wg_file_allocate(file, grey ? WG_FORMAT_GREY : WG_FORMAT_RGBX, width, height, 1);
    if (!pixels) return WG_EXHAUSTED(input);
    int layout = inks ? TJPF_CMYK : TJPF_RGBX;
    if (tjDecompress2(decoder, bytes, size, pixels, width, 0, height, grey ? TJPF_GRAY : layout,
                      TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS))
        return refuse_jpeg(input, decoder);
    if (inks) inks_to_light(pixels, (size_t)width * (size_t)height);
    orient(&file->source, wg_exif_orientation(input->bytes));
    return WG_OK;
}

wg_status wg_read_jpeg(const wg_input *input, wg_file *file) {
    tjhandle decoder = tjInitDecompress();
    if (!decoder) return WG_EXHAUSTED(input);
    wg_status status = decode_jpeg(input, decoder, file);
    tjDestroy(decoder);
    return status;
}

#else

wg_status wg_read_jpeg(const wg_input *input, wg_file *file) {
    (void)file;
    return WG_LEFT_OUT(input, "JPEG", "TurboJPEG", "libturbojpeg0-dev");
}

#endif
