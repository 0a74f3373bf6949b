// A link preview, 1200 by 630 pixels.
#import "base.typ": *
#show: pages
#set page(width: 600pt, height: 315pt)

#themed-page(margin: 44pt, {
  logo(height: 12mm)
  v(1fr)
  display(size-for(data.title, 32, 44pt, 32pt, 24pt), shortened(data.title, 140))
  v(10pt)
  rect(width: 22mm, height: 4pt, fill: screen.accent)
  v(1fr)
})
